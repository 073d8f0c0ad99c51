/* The shrinker. It does no I/O: a predicate says whether a candidate still fails the same way. */
#ifndef LISTFUZZ_SHRINK_H
#define LISTFUZZ_SHRINK_H

#include "program/trace.h"

typedef enum lf_trial_result { LF_DIFFERS, LF_SAME_FAILURE, LF_GIVE_UP } lf_trial_result;
typedef lf_trial_result lf_predicate(const lf_program *candidate, void *context);

/* Leaves in `program` the last candidate that failed the same way. `trace` is NULL, or where the
 * predicate leaves that of each candidate. */
void lf_shrink(lf_program *program, lf_predicate *predicate, void *context, const lf_trace *trace);

#endif
