#include "campaign/declarations.h"

#include "program/plain.h"
#include "run/model/faults.h"

enum { SOME_ITEMS = 1000, MANY_ITEMS = 100000 /* past any inline buffer or first pool */ };

/* Returns whether it passed. A list that is made on first use is left out of the counts. */
static bool try_step(lf_trial *trial, lf_step step) {
    return lf_try(trial, &(lf_program){&step, .count = 1}).kind == LF_PASSED;
}

/* The adapter may allocate a handle itself, so growth is what tells. Unless the list never grows:
 * then it is enough that making one allocates. */
static bool allocations_escape(lf_trial *trial) {
    const lf_counters *counters = trial->counters;
    if (!try_step(trial, lf_step_to_lengthen(0, SOME_ITEMS)) || counters->allocations > 0) {
        return false;
    }
    if (counters->unseen_allocations > 0) {
        return true;
    }
    lf_trial_end_child(trial);
    return try_step(trial, lf_step_to_make(0, MANY_ITEMS)) && counters->allocations == 0;
}

const char *lf_try_declarations(lf_trial *trial) {
    if (!lf_tested->survives_no_memory || lf_tested->calls != NULL) {
        return NULL;
    }
    trial->patience = LF_SHORT_PATIENCE;
    const bool escape = allocations_escape(trial);
    trial->patience = LF_PATIENCE;
    lf_trial_kill_child(trial);
    return escape ? LF_ALLOCATIONS_ESCAPE : NULL;
}
