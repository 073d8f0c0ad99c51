#include "campaign/failure.h"

#include "campaign/crash.h"
#include "campaign/process.h"
#include "program/plain.h"
#include "program/text.h"
#include "run/model/heap.h"
#include "run/model/state.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/wait.h>

enum { MOST_STEPS_SHOWN = 2000 };

lf_failure lf_failed_check(const lf_progress *progress) {
    const lf_verdict *verdict = &progress->verdict;
    const lf_words name = verdict->check == LF_CHECK_INVARIANT
                              ? lf_say(LF_INVARIANT_PREFIX "%s", verdict->invariant)
                              : lf_say("%s", lf_check_name(verdict->check));
    return (lf_failure){.kind = LF_BY_CHECK,
                        .name = lf_name_in(name.text),
                        .place = progress->place,
                        .verdict = progress->verdict};
}

/* As the sanitizers name them. */
static const char *signal_name(int number) {
    static const char *const names[NSIG] = {
        [SIGABRT] = "abrt", [SIGALRM] = "alrm", [SIGBUS] = "bus",   [SIGFPE] = "fpe",
        [SIGILL] = "ill",   [SIGKILL] = "kill", [SIGPIPE] = "pipe", [SIGSEGV] = "segv",
        [SIGSYS] = "sys",   [SIGTRAP] = "trap", [SIGXCPU] = "xcpu"};
    return names[number] != NULL ? names[number] : "signal";
}

lf_failure lf_cause_of_death(int wait_status, const char *report) {
    bool is_signal;
    const lf_words name = lf_crash_name(report, &is_signal);
    if (name.text[0] != '\0') {
        return (lf_failure){is_signal ? LF_BY_SIGNAL : LF_BY_SANITIZER, name};
    }
    return (lf_failure){
        LF_BY_SIGNAL,
        lf_name_in(WIFSIGNALED(wait_status) ? signal_name(WTERMSIG(wait_status)) : "exit")};
}

/* A subject's wild write may have gone anywhere in its process, and these index tables in ours. */
static lf_place within_bounds(lf_place place) {
    const bool is_op = place.op < LF_OPS && lf_ops[place.op].name != NULL;
    place.op = is_op ? place.op : lf_step_to_make(0, 0).op;
    place.callable = place.callable < lf_callables_end ? place.callable : 0;
    place.callback = (unsigned)place.callback < LF_CALLBACKS ? place.callback : LF_CALLBACKS;
    return place;
}

lf_failure lf_diagnose(const lf_watched *watched, int wait_status, int log) {
    const lf_progress *progress = &watched->progress;
    char *report = lf_read_log(log);
    if (progress->gave_up) {
        fputs(report, stderr);
        exit(2);
    }
    lf_failure failure;
    if (progress->verdict.failed && !watched->crashed) {
        failure = lf_failed_check(progress);
    } else if (progress->hogged || watched->hung) {
        failure =
            (lf_failure){LF_BY_RUNAWAY, lf_name_in(progress->hogged ? "out-of-memory" : "hang")};
    } else {
        failure = lf_cause_of_death(wait_status, report);
        failure.verdict = progress->verdict;
        failure.mark = lf_heap_is_guarded() ? 0 : lf_crash_mark(report);
    }
    failure.place = within_bounds(progress->place);
    failure.numbers = progress->numbers;
    failure.unwatched = lf_heap_is_guarded();
    failure.was_asleep = watched->was_asleep;
    if (failure.place.callable != 0) {
        lf_tested->calls->find_culprit(progress, failure.culprit);
    }
    free(report);
    return failure;
}

bool lf_is_crash(const lf_failure *failure) {
    return failure->kind == LF_BY_SANITIZER || failure->kind == LF_BY_SIGNAL;
}

bool lf_is_leak(const lf_failure *failure) {
    return failure->kind == LF_BY_CHECK && failure->verdict.check == LF_CHECK_LEAK;
}

/* A leak is charged to the step that allocated, but it is noticed at the end. */
size_t lf_failing_step(const lf_failure *failure, const lf_program *program) {
    return lf_is_leak(failure) || failure->place.step >= program->count
               ? program->count
               : lf_modified_step(program, failure->place.step);
}

/* Says what the subject was given, wherever the step does not. */
static void print_numbers(FILE *out, const lf_step *step, const lf_bound *number) {
    const char *separator = "  numbers:  ";
    for (size_t i = 0; lf_ops[step->op].roles[i] != LF_ROLE_END; i++) {
        const lf_role role = lf_ops[step->op].roles[i];
        if (lf_roles[role].syntax != LF_SYNTAX_NUMBER) {
            continue;
        }
        const lf_bound given = *number++;
        const bool is_huge = given.value < 0 && lf_tested->negatives == LF_AS_UNSIGNED &&
                             role != LF_ROLE_BOUND && role != LF_ROLE_STRIDE;
        const lf_operand *written = &step->operands[i];
        if (given.given &&
            (is_huge || written->form != LF_BASE_ZERO || written->value != given.value)) {
            fprintf(out, "%sthe %s is %td", separator, lf_roles[role].name, given.value);
            separator = "; ";
        }
        if (given.given && is_huge) {
            fprintf(out, ", which as a size_t is SIZE_MAX%s%.0td", given.value < -1 ? " - " : "",
                    -(given.value + 1));
        }
    }
    fputs(separator[0] == ';' ? "\n" : "", out);
}

void lf_print_failure(FILE *out, const lf_failure *failure, const lf_program *program) {
    const lf_place *place = &failure->place;
    if (place->step >= program->count) {
        fprintf(out, "  step:     the closing %s, after the last step\n", lf_ops[place->op].name);
    } else {
        lf_step step = program->steps[place->step];
        step.action = false;
        fprintf(out, "  step:     %" PRIu32 ", ", place->step + 1);
        lf_print_step(out, &step);
        const bool after = lf_op_is(place->op, LF_COLLECTS);
        fputs(!place->implied                      ? "\n"
              : after                              ? ", in the collection after it\n"
              : lf_op_is(place->op, LF_MAKES_LIST) ? ", making its list\n"
                                                   : ", dropping an iterator before it\n",
              out);
        if (!place->implied && failure->numbers.are_known && !lf_is_leak(failure)) {
            print_numbers(out, &step, failure->numbers.each);
        }
    }
    if (failure->kind == LF_BY_CHECK) {
        fprintf(out, "  expected: %s\n  actual:   %s\n", failure->verdict.expected,
                failure->verdict.actual);
    }
    fputs("  program:\n", out);
    for (size_t i = 0; i < program->count && i < MOST_STEPS_SHOWN; i++) {
        fputs("    ", out);
        lf_print_step(out, &program->steps[i]);
        fputs(i == place->step ? "    # <- here\n" : "\n", out);
    }
    if (program->count > MOST_STEPS_SHOWN) {
        fprintf(out, "    # and %zu more steps\n", program->count - MOST_STEPS_SHOWN);
    }
}
