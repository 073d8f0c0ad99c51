#include "campaign/failure.h"

#include "campaign/crash.h"
#include "campaign/process.h"
#include "program/text.h"
#include "run/model/heap.h"
#include "run/model/state.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/wait.h>

enum { MOST_STEPS_SHOWN = 2000 };

lf_failure lf_failed_check(const lf_progress *progress) {
    return (lf_failure){.kind = LF_BY_CHECK,
                        .name = lf_name_in(lf_check_name(progress->verdict.check)),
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
    failure.place = progress->place;
    failure.unwatched = lf_heap_is_guarded();
    failure.was_asleep = watched->was_asleep;
    if (progress->place.callable != 0) {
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
        fputs(!place->implied ? "\n"
              : after         ? ", in the collection after it\n"
                              : ", making its list\n",
              out);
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
