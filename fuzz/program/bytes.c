#include "program/bytes.h"

#include "program/byte_forms.h"

#include <string.h>

/* To version 1 each of these bytes is a spare opcode, which no release has written. */
static const uint8_t mark_of_version_2[] = {0xf8, 's', 't', 'p', 's', ':', '2', 0xf8};
enum { MARK_BYTES = sizeof mark_of_version_2 };

bool lf_decode(const uint8_t *bytes, size_t size, lf_program *program) {
    program->count = program->unknown_steps = 0;
    return size >= MARK_BYTES && memcmp(bytes, mark_of_version_2, MARK_BYTES) == 0
               ? lf_read_version_2(bytes + MARK_BYTES, size - MARK_BYTES, program)
               : lf_read_version_1(bytes, size, program);
}

typedef size_t step_writer(const lf_step *step, uint8_t *bytes);

/* Adds to `size`. Returns false, with the program as it was, at a step that `write` cannot hold. */
static inline bool write_steps(step_writer *write, lf_program *program, uint8_t *bytes, size_t room,
                               size_t *size) {
    for (size_t i = 0; i < program->count; i++) {
        uint8_t last[LF_MAX_STEP_BYTES];
        const bool is_tight = room - *size < sizeof last;
        const size_t length = write(&program->steps[i], is_tight ? last : bytes + *size);
        if (length == 0) {
            return false;
        }
        if (length > room - *size) {
            program->count = i;
            break;
        }
        if (is_tight) {
            memcpy(bytes + *size, last, length);
        }
        *size += length;
    }
    return true;
}

size_t lf_encode_head_in_version_2(lf_program *program, uint8_t *bytes, size_t room) {
    if (room < MARK_BYTES) {
        program->count = 0;
        return 0;
    }
    memcpy(bytes, mark_of_version_2, MARK_BYTES);
    size_t size = MARK_BYTES;
    write_steps(lf_write_version_2, program, bytes, room, &size);
    return size;
}

size_t lf_encode_head(lf_program *program, uint8_t *bytes, size_t room) {
    size_t size = 0;
    return write_steps(lf_write_version_1, program, bytes, room, &size)
               ? size
               : lf_encode_head_in_version_2(program, bytes, room);
}

size_t lf_encode(const lf_program *program, uint8_t *bytes, size_t room) {
    lf_program view = *program;
    return lf_encode_head(&view, bytes, room);
}

size_t lf_encoded_size_bound(const lf_program *program) {
    size_t bound = 0;
    for (size_t i = 0; i < program->count; i++) {
        const lf_step *step = &program->steps[i];
        bound += lf_has_objects(step) || lf_sets_option(step) || lf_is_own_op(step->op)
                     ? LF_MAX_STEP_BYTES
                     : LF_MAX_PLAIN_STEP_BYTES;
    }
    return bound;
}
