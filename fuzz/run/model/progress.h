/* What a run shows of itself. It is always up to date, so that in shared memory it tells what a
 * process was doing when it died. */
#ifndef LISTFUZZ_PROGRESS_H
#define LISTFUZZ_PROGRESS_H

#include "checks.h"
#include "program/abilities.h"
#include "program/callables.h"
#include "run/model/stack.h"

/* Nothing but counts, so that lf_add_counters can add them without naming them. */
typedef struct lf_counters {
    uint64_t programs;
    uint64_t steps;            /* those that reached the subject and were checked */
    uint64_t items;            /* the length of each such step's list, summed */
    uint64_t ops[LF_OPS];      /* for a modifier, how often one took effect */
    uint64_t declined[LF_OPS]; /* with LF_NOT_SUPPORTED; these are not among `steps` or `ops` */
    uint64_t faults_armed, faults_fired;
    uint64_t allocations;        /* in those calls, that a fault could have hit */
    uint64_t unseen_allocations; /* ...and that only ASan told of */
    uint64_t lacking;            /* steps left out because the subject lacks them */
    uint64_t too_large;          /* ...or because they pass a size limit */
    uint64_t cut_short;          /* programs that ran into the limit on total work */
} lf_counters;

void lf_add_counters(lf_counters *total, const lf_counters *more);
uint64_t lf_count_declined(const lf_counters *counters);

/* What became of a step of the program. */
typedef enum lf_fate : uint8_t {
    LF_NOT_REACHED, /* or, for a modifier, of no effect */
    LF_RAN,
    LF_SKIPPED,  /* it had nothing to act on, or the subject forbids it */
    LF_DECLINED, /* by the adapter */
    LF_OVER_A_LIMIT,
    LF_LACKING
} lf_fate;

/* The innermost step that is running. */
typedef struct lf_place {
    uint32_t step; /* the program's length during the closing frees */
    /* The last that the program called, which is charged with any failure. */
    lf_callable_id callable;
    lf_op op;
    bool implied;
    bool in_thread;  /* it runs beside another step */
    bool after_join; /* two threads have run in this program, or are running */
    bool fault_fired;
    bool starved;         /* an allocation was refused, by a fault or for its size */
    bool oversized;       /* for its size */
    bool grows;           /* it asks for more slots than its list has in use */
    bool overflows;       /* it asks for more items than the subject's indexes can count */
    lf_callback callback; /* the last armed one that fired in this step, or LF_CALLBACKS */
    lf_status refusal;    /* what its arguments deserve; LF_OK once it has turned them down */
} lf_place;

static inline unsigned lf_entry_at(const lf_place *place) {
    return lf_entry(place->op, place->callable);
}

typedef struct lf_verdict {
    bool failed;
    lf_check check;
    char invariant[LF_LONGEST_INVARIANT + 1]; /* its name, if the check is the adapter's own */
    char manner[16];    /* a word for the way in which the check failed, where it has several */
    bool capacity_grew; /* in that step, where the check is of the buffer */
    char expected[160];
    char actual[160];
} lf_verdict;

/* What the subject was given for a step's numbers. */
typedef struct lf_numbers {
    bool are_known;
    lf_bound each[4];
} lf_numbers;

typedef struct lf_progress {
    lf_counters counters;
    volatile uint32_t heartbeat; /* changes with every step */
    volatile uint32_t load;      /* the slots and lists that the running step may touch */
    volatile bool displaying;    /* then a wait is for the reader, and no hang */
    bool is_hasty;    /* a leak is taken for one after few runs, as it is to be confirmed later */
    bool owes_checks; /* so a failure may be an earlier step's */
    lf_place place;
    lf_numbers numbers; /* of that step, if there is a trace */
    lf_verdict verdict;
    lf_stack trigger, crash; /* see find_culprit in callee.h */
    bool hogged;             /* the subject took far more memory than any step needs */
    bool gave_up; /* the harness or the adapter is at fault, and standard error says how */
} lf_progress;

#endif
