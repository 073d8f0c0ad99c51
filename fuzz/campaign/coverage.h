/* What the tables that libFuzzer reads tell of the subject's code, such as what a run never
 * entered. */
#ifndef LISTFUZZ_COVERAGE_H
#define LISTFUZZ_COVERAGE_H

#include "search/constants.h"

/* From now on, this process and its children have one record. */
void lf_start_coverage(void);
/* Adds to it what this process's counters show. Without a record it does nothing. */
void lf_note_coverage(void);
/* Their names in order, each ending a line. The caller frees the text. */
char *lf_functions_never_entered(void);

/* From the code that follows each of its edges. */
void lf_gather_constants_of_subject(lf_constants *constants);

/* Symbols take a process with full diagnostics. It has this word and the record as its arguments.
 */
#define LF_NAME_FUNCTIONS "--name-functions"
int lf_name_functions(const char *record_path);

#endif
