/* Keeps a defect that is already on record from using up the search, without hiding the others
 * in the same op. It does no I/O.
 *
 * The step that a finding blames makes its op or callable a suspect, in the circumstances that it
 * needed. A worker runs a suspect step only if steps of its kind have often passed. The others are
 * left to a scout: a child that costs little to lose, and that gets a bounded share of the work. */
#ifndef LISTFUZZ_STEERING_H
#define LISTFUZZ_STEERING_H

#include "program/program.h"
#include "program/step_key.h"

enum { LF_FINGERPRINTS = 1 << 18, LF_MAX_ATTEMPT = 4096 };

/* Starts all zero. Every worker shares one. */
typedef struct lf_steering {
    lf_circumstances suspects[LF_ENTRIES];
    uint8_t betrayals[LF_ENTRIES];  /* how often a trusted kind of step has failed after all */
    int8_t scores[LF_FINGERPRINTS]; /* by fingerprint: up for a pass, and far down for a failure */
} lf_steering;

typedef enum lf_daring {
    LF_TRUSTED_ONLY, /* a worker */
    LF_ALSO_UNTRIED, /* a scout, which seldom repeats a failure */
    LF_EVERYTHING    /* a scout with credit to spare */
} lf_daring;

/* The suspect steps of one run of a program. */
typedef struct lf_attempt {
    lf_daring daring;
    uint32_t seed;
    size_t skipped_count, tried_count;
    uint32_t skipped[LF_MAX_ATTEMPT];
    lf_step_key tried[LF_MAX_ATTEMPT];
} lf_attempt;

/* `shrunk` fails at `step`; or, if that is its length, at no step of its own. Returns whether there
 * is a new suspect. */
bool lf_blame(lf_steering *steering, const lf_program *shrunk, size_t step);

void lf_begin_attempt(lf_attempt *attempt, lf_daring daring, uint32_t seed);
/* Whether to skip a suspect step. Either way it is noted in the attempt. */
bool lf_steer_around(const lf_steering *steering, lf_attempt *attempt, const lf_step_key *key);
void lf_learn_from_pass(lf_steering *steering, const lf_attempt *attempt);
/* `step` is the outermost one in which the program failed. */
void lf_learn_from_failure(lf_steering *steering, const lf_attempt *attempt, size_t step);
/* Turns the program into the one that the attempt really ran. */
void lf_apply_skips(const lf_attempt *attempt, lf_program *program);

/* A worker earns one credit a program, and its scout spends them: each cost is about the programs
 * that could have run in that time, doubled. It goes by counts so that a run can repeat. */
enum { LF_COST_OF_PASS = 4, LF_COST_OF_FAILURE = 100, LF_COST_OF_HANG = 50000 };

/* Earns the credit for one program. Returns LF_TRUSTED_ONLY if there is none for a scout. */
lf_daring lf_earn(int64_t *credit);

#endif
