#include "run/remains.h"

#include "run/model/heap.h"
#include "run/model/state.h"
#include "run/model/stop.h"

enum {
    /* A cache stops growing when the same program runs again. A leak does not. */
    LEAK_CONFIRMATIONS = 16,
    /* A callee may remember as many as 1,024 calls in a place that nothing shows. */
    CALLEE_LEAK_CONFIRMATIONS = 1100,
    /* To look for a cache or a registry costs about as much as that many runs. */
    RUNS_BEFORE_SEARCH = 8,
    COST_OF_SEARCH = 50
};

static unsigned confirmations(void) {
    return lf_running.calls_out && !lf_options.progress->is_hasty ? CALLEE_LEAK_CONFIRMATIONS
                                                                  : LEAK_CONFIRMATIONS;
}

/* In its first runs, a program may free as many older blocks as it loses. */
static bool may_leak(const lf_remains *left, unsigned runs) {
    return left->blocks > 0 || (lf_running.calls_out && runs < 2 &&
                                (left->blocks < 0 || lf_tested->calls->has_survivors()));
}

/* Runs the program again for as long as it leaves blocks. An interpreter tidies up now and then, so
 * with calls a few runs may leave none. Returns the cost, in runs. */
static unsigned repeat_while_it_leaks(lf_remains *left, lf_rerun *run_again) {
    const bool calls_out = lf_running.calls_out;
    const unsigned most = confirmations();
    unsigned runs = 0;
    for (unsigned clean_runs = 0; left->intact && (runs < most || left->blocks <= 0); runs++) {
        clean_runs += !may_leak(left, runs);
        if (clean_runs > (calls_out ? runs / RUNS_BEFORE_SEARCH : 0)) {
            break;
        }
        if (runs == RUNS_BEFORE_SEARCH && calls_out && lf_tested->calls->is_cached()) {
            left->blocks = 0;
            return runs + COST_OF_SEARCH;
        }
        *left = run_again();
    }
    return runs;
}

[[noreturn]] static void fail_at_end(const lf_violation *violation, lf_claim_kind kind) {
    const lf_place *place =
        lf_running.last_call.callable != 0 ? &lf_running.last_call : lf_heap_leak_place();
    if (place != NULL) {
        lf_options.progress->place = *place;
    }
    lf_fail(violation, (lf_claim){.kind = kind});
}

/* A cache that is emptied releases constants too, but not for ever. */
static void check_constants(lf_remains *left, lf_rerun *run_again) {
    for (unsigned runs = 0; left->lost_owners > 0 && runs < confirmations(); runs++) {
        left->lost_owners = run_again().lost_owners;
    }
    if (left->lost_owners > 0) {
        lf_violate(&left->violation, LF_CHECK_OWNER_COUNT,
                   "change in the owners of None, True and False", ">=", 0, -left->lost_owners);
        fail_at_end(&left->violation, LF_CLAIM_CONSTANTS);
    }
}

unsigned lf_judge_remains(lf_remains *left, lf_rerun *run_again) {
    const unsigned runs = repeat_while_it_leaks(left, run_again);
    if (!left->intact) {
        /* This finds the step that did the damage, and then does not return. */
        lf_running.thorough = true;
        lf_running.defers_checks = false;
        run_again();
        lf_fail(&left->violation, left->claim);
    }
    if (!lf_check_leak(left->blocks, &left->violation)) {
        fail_at_end(&left->violation, LF_CLAIM_NO_LEAK);
    }
    check_constants(left, run_again);
    return runs;
}
