#include "campaign/bars.h"

#include "campaign/signature.h"
#include "campaign/summary.h"

#include <string.h>

constexpr int64_t SMALL_NUMBER = 8;
constexpr double LONG_PATIENCE = 10 * LF_PATIENCE;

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

static void make_numbers_small(lf_program *program) {
    for (lf_step *step = program->steps; step < program->steps + program->count; step++) {
        const lf_role *roles = lf_ops[step->op].roles;
        for (size_t i = 0; roles[i] != LF_ROLE_END; i++) {
            const lf_role_info *role = &lf_roles[roles[i]];
            lf_operand *operand = &step->operands[i];
            const bool counts = role->sizing != LF_NO_SIZE ||
                                (role->syntax == LF_SYNTAX_OBJECT && operand->form >= LF_CORE_ITEM);
            if (counts && operand->value > SMALL_NUMBER) {
                operand->value = SMALL_NUMBER;
            }
        }
    }
}

static bool passes(lf_trial *trial, const lf_program *program, double patience) {
    trial->patience = patience;
    const lf_failure failure = lf_try(trial, program);
    trial->patience = LF_PATIENCE;
    return failure.kind == LF_PASSED;
}

bool lf_is_only_slow(lf_trial *trial, const lf_failure *failure, const lf_program *program) {
    if (failure->kind != LF_BY_RUNAWAY || failure->place.callable == 0 || failure->was_asleep ||
        strcmp(failure->name.text, "hang") != 0) {
        return false;
    }
    /* Most endless loops show with small numbers too, and are not worth the long wait. */
    lf_program small = {0};
    lf_program_copy(&small, program);
    make_numbers_small(&small);
    const bool is_slow =
        passes(trial, &small, LF_SHORT_PATIENCE) && passes(trial, program, LONG_PATIENCE);
    lf_program_free(&small);
    return is_slow;
}
