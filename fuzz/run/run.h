/* Runs programs on a subject and checks every step. There is one subject a process. */
#ifndef LISTFUZZ_RUN_H
#define LISTFUZZ_RUN_H

#include "run/features.h"
#include "run/model/state.h"

/* Works out lf_tested_abilities, and calls nothing of the subject yet. Returns NULL, or which rule
 * of listfuzz.h its adapter breaks. */
const char *lf_run_choose(const lf_subject *subject);
/* Starts that subject, once a process. */
void lf_run_start(void);
void lf_run_configure(const lf_run_options *options);
/* Returns only if every check holds, with the further work that that took to show, in runs. */
unsigned lf_run_program(const lf_program *program);
/* For a process that is dying in the middle of a call. If that step's list is out of shape, which
 * often says more than the crash does, this fails the run as the check would have. */
void lf_run_autopsy(void);

#endif
