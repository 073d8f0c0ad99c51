/* What steering knows of a step that is about to run. Steps with one fingerprint are of a kind. */
#ifndef LISTFUZZ_STEP_KEY_H
#define LISTFUZZ_STEP_KEY_H

#include "program/callables.h"

/* A bit for each of the modifiers that a step has, and one that every step has. */
typedef uint64_t lf_circumstances;
enum { LF_IN_ANY_CASE = 1, LF_WITH_FAULT = 2, LF_WITH_MISUSE = 4 };

#define LF_IN_A_THREAD ((lf_circumstances)1 << 63)

static inline lf_circumstances lf_with_callback(lf_callback callback) {
    const lf_circumstances one = (lf_circumstances)8 << callback;
    return callback == LF_ON_ANY ? ~(LF_IN_A_THREAD | 7) : one;
}

static_assert(LF_CALLBACKS <= 60, "each callback has a bit");

typedef struct lf_step_key {
    uint32_t step; /* its index in the program */
    unsigned entry;
    lf_circumstances circumstances;
    uint32_t fingerprint; /* a hash of those two, of its list's length and of its operands' kinds */
} lf_step_key;

#endif
