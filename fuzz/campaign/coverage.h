/* Which of the subject's functions a run never entered, by the tables that libFuzzer reads too. */
#ifndef LISTFUZZ_COVERAGE_H
#define LISTFUZZ_COVERAGE_H

/* From now on, this process and its children have one record. */
void lf_start_coverage(void);
/* Adds to it what this process's counters show. Without a record it does nothing. */
void lf_note_coverage(void);
/* Their names in order, each ending a line. The caller frees the text. */
char *lf_functions_never_entered(void);

/* Symbols take a process with full diagnostics. It has this word and the record as its arguments.
 */
#define LF_NAME_FUNCTIONS "--name-functions"
int lf_name_functions(const char *record_path);

#endif
