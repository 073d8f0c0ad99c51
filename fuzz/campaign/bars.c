#include "campaign/bars.h"

#include "campaign/signature.h"
#include "campaign/summary.h"

#include <string.h>

static lf_bar bar_for(const lf_failure *failure, const lf_program *program) {
    if (failure->kind == LF_BY_RUNAWAY && lf_any_step(program, lf_has_huge_number)) {
        return LF_NO_HUGE_NUMBERS;
    }
    if (failure->place.callback != LF_CALLBACKS || failure->place.fault_fired ||
        failure->place.in_thread) {
        return LF_NOT_BARRED; /* it was provoked */
    }
    return failure->was_asleep                       ? LF_BARRED_FOR_WAITING
           : strcmp(failure->name.text, "exit") == 0 ? LF_BARRED_FOR_EXITING
                                                     : LF_NOT_BARRED;
}

bool lf_bar_callable(lf_campaign *campaign, const lf_failure *failure, const lf_program *program) {
    const lf_callable_id callable = failure->place.callable;
    const lf_bar bar = bar_for(failure, program);
    if (callable == 0 || bar == LF_NOT_BARRED) {
        return false;
    }
    if (bar != LF_NO_HUGE_NUMBERS && !lf_is_barred(campaign->learners[0], callable)) {
        lf_note(campaign, "%s is not fully tested: a call to it %s", lf_where(failure),
                bar == LF_BARRED_FOR_WAITING ? "waited without end" : "ended the process");
    }
    for (unsigned job = 0; job < campaign->plan->jobs; job++) {
        lf_bar *theirs = &campaign->learners[job]->standings[callable].bar;
        *theirs = bar > *theirs ? bar : *theirs;
    }
    return true;
}
