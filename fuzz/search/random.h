/* A small seeded generator, for the mutator and for property tests. */
#ifndef LISTFUZZ_RANDOM_H
#define LISTFUZZ_RANDOM_H

#include <stdint.h>

typedef struct lf_random {
    uint64_t state; /* any seed will do */
} lf_random;

static inline uint32_t lf_random_bits(lf_random *random) {
    random->state += 0x9e3779b97f4a7c15U;
    const uint64_t mixed = (random->state ^ random->state >> 32) * 0xd6e8feb86659fd93U;
    return (uint32_t)((mixed ^ mixed >> 32) * 0xd6e8feb86659fd93U >> 32);
}

/* From 0 to limit - 1. */
static inline uint32_t lf_below(lf_random *random, uint64_t limit) {
    return (uint32_t)(lf_random_bits(random) * limit >> 32);
}

static inline bool lf_one_in(lf_random *random, uint32_t odds) {
    return lf_below(random, odds) == 0;
}

#define LF_PICK(random, array) ((array)[lf_below((random), sizeof(array) / sizeof *(array))])

#endif
