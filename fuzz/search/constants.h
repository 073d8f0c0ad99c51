/* The numbers that a subject compares with, read from its machine code. Unlike tracing, that costs
 * nothing while it runs. Only x86 code is understood, and a number too many does no harm. */
#ifndef LISTFUZZ_CONSTANTS_H
#define LISTFUZZ_CONSTANTS_H

#include <stddef.h>
#include <stdint.h>

enum { LF_MAX_CONSTANTS = 256 };

typedef struct lf_constants {
    uint32_t each[LF_MAX_CONSTANTS];
    uint32_t count;
} lf_constants;

/* Adds those that could be a size, and are too large for chance to meet often. */
void lf_gather_constants(lf_constants *constants, const uint8_t *code, size_t size);

#endif
