/* An episode: one call, with the steps that give it lists and a receiver. A program that calls out
 * is a row of them, each on fresh lists. */
#ifndef LISTFUZZ_EPISODE_H
#define LISTFUZZ_EPISODE_H

#include "program/arguments.h"

/* The first two are for list a, and the last for b. */
enum { LF_FILLINGS = 3 };

typedef struct lf_filling {
    lf_operand object;
    int64_t count; /* 0: it has none */
} lf_filling;

typedef struct lf_episode {
    lf_filling fillings[LF_FILLINGS];
    lf_step maker; /* a `keep`, if the call is given `it` */
    lf_step call;
} lf_episode;

static inline bool lf_has_maker(const lf_episode *episode) {
    return lf_place_of_result(&episode->call) != 0;
}

bool lf_episode_has_a_list(const lf_episode *episode);
/* The episode of the step at `index`, which calls out, as nearly as any program can be read so.
 * False if it has a receiver that nothing makes. */
bool lf_read_episode(const lf_program *program, size_t index, lf_episode *episode);
/* Appends the steps that come before the call. */
void lf_write_set_up(const lf_episode *episode, lf_program *program);

#endif
