#include "search/constants.h"

#include <string.h>

enum {
    LEAST = 100,
    MOST = 100000,
    COMPARE_ACCUMULATOR = 0x3d,
    ARITHMETIC = 0x81, /* the next byte says which kind, and on what */
    ARITHMETIC_BY_BYTE = 0x83,
    KIND_MASK = 0x38,
    COMPARE = 0x38,
    LONGEST_COMPARISON = 11
};

/* Of the ModRM byte and what it calls for. */
static size_t size_of_operand(uint8_t form) {
    static const uint8_t displacements[] = {0, 1, 4, 0};
    const unsigned mode = form >> 6;
    return 1U + (mode != 3 && (form & 7) == 4) + displacements[mode];
}

/* 0 if no comparison with a constant starts there. */
static uint32_t constant_at(const uint8_t *code) {
    uint32_t constant = 0;
    if (code[0] == COMPARE_ACCUMULATOR) {
        memcpy(&constant, code + 1, sizeof constant);
    } else if ((code[1] & KIND_MASK) == COMPARE && code[0] == ARITHMETIC) {
        memcpy(&constant, code + 1 + size_of_operand(code[1]), sizeof constant);
    } else if ((code[1] & KIND_MASK) == COMPARE && code[0] == ARITHMETIC_BY_BYTE) {
        const uint8_t byte = code[1 + size_of_operand(code[1])];
        constant = byte <= INT8_MAX ? byte : 0;
    }
    return constant;
}

void lf_gather_constants(lf_constants *constants, const uint8_t *code, size_t size) {
    for (size_t at = 0; at + LONGEST_COMPARISON <= size; at++) {
        const uint32_t constant = constant_at(code + at);
        bool is_new = constant >= LEAST && constant <= MOST && constants->count < LF_MAX_CONSTANTS;
        for (uint32_t i = 0; is_new && i < constants->count; i++) {
            is_new = constants->each[i] != constant;
        }
        if (is_new) {
            constants->each[constants->count++] = constant;
        }
    }
}
