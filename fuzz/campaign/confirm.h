/* Writes a reproducer with the subject's writer, and tries it. */
#ifndef LISTFUZZ_CONFIRM_H
#define LISTFUZZ_CONFIRM_H

#include "campaign/failure.h"
#include "program/trace.h"

/* Not a command for users: runs the `main` of a C reproducer, built as a shared object, against
 * this executable's own copy of the subject. So no source or build recipe of the subject is needed.
 */
#define LF_LOAD_REPRODUCER "--load-reproducer"

/* These three return NULL, or why not. Nothing is written to `out` then. */
const char *lf_write_reproducer(FILE *out, const lf_trace *trace, const lf_failure *failure,
                                const lf_program *program);
/* `scratch` is a folder that it may fill. What the compiler and the reproducer print goes to `log`.
 */
const char *lf_confirm_reproducer(const char *path, const lf_failure *failure, const char *scratch,
                                  int log);
/* Of the last one that was tried for a race, which is run several times: how often it failed. */
lf_words lf_race_record(void);
/* Whether a reproducer that ended so, and printed that, has shown the failure. */
const char *lf_judge_reproducer(const lf_failure *failure, int wait_status, const char *output);

int lf_load_reproducer(const char *library);

#endif
