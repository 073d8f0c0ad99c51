/* The byte form, which engines mutate and store. docs/programs.md gives its layout. */
#ifndef LISTFUZZ_BYTES_H
#define LISTFUZZ_BYTES_H

#include "program/program.h"

/* In either version, and with the mark that a file may begin with. */
enum {
    LF_MAX_PLAIN_STEP_BYTES = 12 + 12 * LF_MAX_OPERANDS,
    LF_MAX_STEP_BYTES =
        LF_MAX_PLAIN_STEP_BYTES + LF_LONGEST_PATH + (8 + 2 * LF_LONGEST_WORD) * LF_MAX_OPERANDS
};

/* Replaces the program's steps. Any bytes decode; the result is false only if they go on past
 * LF_MAX_STEPS, which is then where the program ends. */
bool lf_decode(const uint8_t *bytes, size_t size, lf_program *program);
/* Room that is enough for the whole program. */
size_t lf_encoded_size_bound(const lf_program *program);
/* Writes as many whole steps as fit in `room`, and returns the size. It uses version 1 of the form
 * unless the program has something that only version 2 can hold. */
size_t lf_encode(const lf_program *program, uint8_t *bytes, size_t room);
/* The same, and drops the steps that did not fit from the program. */
size_t lf_encode_head(lf_program *program, uint8_t *bytes, size_t room);
/* The same, in version 2 whatever the program. */
size_t lf_encode_head_in_version_2(lf_program *program, uint8_t *bytes, size_t room);

#endif
