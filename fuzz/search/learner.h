/* Learns from each reply what a callable accepts and where it calls back, and chooses where to
 * spend the search. It goes by counts and not by the clock, so that a run can repeat. No I/O. */
#ifndef LISTFUZZ_LEARNER_H
#define LISTFUZZ_LEARNER_H

#include "run/model/callee.h"
#include "search/episode.h"
#include "search/random.h"

/* How far a call with a list got. */
typedef enum lf_reach : uint8_t {
    LF_UNTRIED,
    LF_TURNED_AWAY, /* for the type or number of its arguments */
    LF_ENTERED,     /* it raised some other error */
    LF_ACCEPTED,
    LF_CALLED_BACK,      /* to an argument */
    LF_WALKED_ITEMS,     /* it called back to them, or a function for each */
    LF_WALKED_TO_THE_END /* and raised nothing */
} lf_reach;

/* What the search has given up on, because it would only end a worker again. */
typedef enum lf_bar : uint8_t {
    LF_NOT_BARRED,
    LF_NO_HUGE_NUMBERS,
    LF_BARRED_FOR_WAITING,
    LF_BARRED_FOR_EXITING
} lf_bar;

/* An episode whose reply was unlike any before. */
typedef struct lf_lesson {
    lf_episode episode;
    lf_reach reach;
    bool was_accepted, gave_builtin;
    uint32_t callbacks, allocations;
} lf_lesson;

enum { LF_SHELF_ROOM = 24, LF_HINTS = 32 };

typedef struct lf_shelf {
    uint32_t count;
    uint32_t hashes[LF_SHELF_ROOM]; /* of their replies */
    lf_lesson lessons[LF_SHELF_ROOM];
} lf_shelf;

typedef struct lf_standing {
    uint64_t spent; /* in programs, or in work that is worth as many */
    lf_reach reach; /* the furthest */
    lf_bar bar;
} lf_standing;

typedef struct lf_knowledge {
    char refusal[sizeof((lf_reply){0}).message]; /* with which it turned a list away: one that says
                                                    "list", if any */
    lf_name hints[LF_HINTS]; /* words from its errors, which may be ones that it wants */
    uint32_t hint_count;
    lf_shelf calls;
    lf_shelf makers; /* of a class: calls, with a list or not, that gave an instance */
} lf_knowledge;

/* It has no pointers, so it can be in shared memory and outlive a worker. */
typedef struct lf_learner {
    lf_random random;
    uint32_t target_count;
    lf_callable_id targets[LF_MAX_CALLABLES];
    lf_standing standings[LF_MAX_CALLABLES];
    lf_knowledge knowledge[]; /* for each callable */
} lf_learner;

/* Once the callables are listed. `memory` is that many bytes, all zero. */
size_t lf_learner_size(void);
lf_learner *lf_start_learner(void *memory);

/* A target, or 0 if all are barred. */
lf_callable_id lf_choose_callable(const lf_learner *learner, lf_random *random);
/* Those that got further are likelier. NULL if the shelf is empty. */
const lf_lesson *lf_choose_lesson(const lf_shelf *shelf, lf_random *random);
void lf_learn(lf_learner *learner, const lf_program *program, const lf_reply *reply);

/* Does nothing for callable 0, for which there need be no learner. */
static inline void lf_charge(lf_learner *learner, lf_callable_id callable, uint64_t programs) {
    if (callable != 0) {
        learner->standings[callable].spent += programs;
    }
}

static inline bool lf_is_barred(const lf_learner *learner, lf_callable_id callable) {
    return learner->standings[callable].bar >= LF_BARRED_FOR_WAITING;
}

#endif
