/* How a program failed. */
#ifndef LISTFUZZ_FAILURE_H
#define LISTFUZZ_FAILURE_H

#include "campaign/watchdog.h"
#include "campaign/words.h"
#include "program/program.h"

#include <stdio.h>

typedef enum lf_failure_kind {
    LF_PASSED,
    LF_BY_CHECK,
    LF_BY_SANITIZER,
    LF_BY_SIGNAL,
    LF_BY_RUNAWAY /* a hang, or a step that takes memory without end */
} lf_failure_kind;

typedef struct lf_failure {
    lf_failure_kind kind;
    lf_words name; /* fit for a file name: "size-bounds", "heap-use-after-free", "segv", "hang" */
    lf_place place;
    lf_numbers numbers;
    lf_verdict verdict;   /* after a crash, it is set if the step's list was out of shape by then */
    uint64_t mark;        /* of a crash, where a sanitizer watches: see lf_crash_mark */
    bool unwatched;       /* no sanitizer watches the subject, so a bad access may go on unseen */
    bool was_asleep;      /* in a hang */
    uintptr_t culprit[2]; /* in a call: see find_culprit in callee.h */
} lf_failure;

/* The names of the failures of an adapter's own invariants begin so. */
#define LF_INVARIANT_PREFIX "invariant-"

lf_failure lf_failed_check(const lf_progress *progress);
/* How a process died, from that alone and from what it printed. */
lf_failure lf_cause_of_death(int wait_status, const char *report);
/* Why a child died. If the harness itself gave up, passes on what it said and exits with 2. */
lf_failure lf_diagnose(const lf_watched *watched, int wait_status, int log);

bool lf_is_crash(const lf_failure *failure);
bool lf_is_leak(const lf_failure *failure);
/* The index of the outermost step in which it failed; the program's length, if that was the end. */
size_t lf_failing_step(const lf_failure *failure, const lf_program *program);

/* The step, expected and actual, and the program. */
void lf_print_failure(FILE *out, const lf_failure *failure, const lf_program *program);

#endif
