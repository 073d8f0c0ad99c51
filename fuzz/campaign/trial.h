/* Runs programs in a child, which serves one after another until one of them kills it. */
#ifndef LISTFUZZ_TRIAL_H
#define LISTFUZZ_TRIAL_H

#include "campaign/failure.h"
#include "run/run.h"

#include <sys/types.h>

typedef struct lf_trial {
    struct lf_trial_memory *shared;
    pid_t child; /* or 0 */
    int socket;
    int log;                /* what the last program printed to standard error */
    lf_run_options options; /* for the child. The trial fills in all that it needs itself */
    /* Of the last program. */
    const lf_counters *counters;
    const lf_trace *trace;
    const lf_fate *fates;
    /* These two may be changed between programs. */
    double patience;
    bool is_hasty;
} lf_trial;

void lf_trial_open(lf_trial *trial, lf_run_options options);
lf_failure lf_try(lf_trial *trial, const lf_program *program);
/* The next program gets a new child. */
void lf_trial_end_child(lf_trial *trial);
/* The same, but the old one leaves no coverage profile. */
void lf_trial_kill_child(lf_trial *trial);

/* In a fork of the process that has the child. */
void lf_trial_disown_child(lf_trial *trial);

/* Shrinks a program and updates its failure. `improved` (or NULL) sees each better one, and says
 * whether to go on. It also stops soon after an interrupt, and when lf_now reaches `deadline`. */
typedef bool lf_improved(const lf_program *program, const lf_failure *failure, void *context);
void lf_shrink_failure(lf_trial *trial, lf_program *program, lf_failure *failure, double deadline,
                       lf_improved *improved, void *context);

#endif
