/* Two threads that take turns. Only the one whose turn it is runs, and it gives way where the
 * program says, so a race goes the same way each time and the harness needs no lock. The turn
 * passes by raw futexes, which TSan does not take for synchronisation.
 *
 * A thread may block where the harness cannot see it. The other then takes the turn, and the first
 * waits for it again when it next comes to the harness. */
#ifndef LISTFUZZ_TURNS_H
#define LISTFUZZ_TURNS_H

#include "program/program.h"

/* A thread gives way after that many chances, and again after that many more. 0 is never. */
typedef struct lf_schedule {
    uint32_t chances[2];
} lf_schedule;

/* In a third thread, or outside these two calls, all of the rest does nothing. */
void lf_begin_turns(const lf_schedule schedules[LF_THREADS]);
void lf_end_turns(void);
/* Thread 0 has the first turn. */
void lf_enter_turns(unsigned number);
void lf_leave_turns(void);
/* From now on, the run's place is as it is now whenever this thread has the turn. */
void lf_keep_place(void);
/* For a thread that has crashed, and whose report may take long: nobody takes its turn or place. */
void lf_seize_turn(void);
/* The step in which a thread first gave way, or UINT32_MAX. */
uint32_t lf_interrupted_step(void);

extern bool lf_are_turns_on;
void lf_wait_until_turn(void);
void lf_count_chance(void);

/* Before a function that the subject calls touches the harness's state. */
static inline void lf_take_turn(void) {
    if (__builtin_expect(lf_are_turns_on, false)) {
        lf_wait_until_turn();
    }
}

/* The same, and a chance to give way. */
static inline void lf_offer_turn(void) {
    if (__builtin_expect(lf_are_turns_on, false)) {
        lf_count_chance();
    }
}

/* For a thread that waits for the other. False if that has finished, or there is none. */
bool lf_give_way(void);
/* In place of `block`, which takes a lock. `try` returns EBUSY where that would wait. A deadlock
 * fails the run. */
int lf_take_lock(void *lock, int (*try)(void *lock), int (*block)(void *lock));
int lf_try_lock(void *lock, int (*try)(void *lock));
int lf_release_lock(void *lock, int (*unlock)(void *lock));

#endif
