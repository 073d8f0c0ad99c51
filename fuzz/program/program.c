#include "program/program.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

lf_step *lf_program_insert(lf_program *program, size_t index, size_t count) {
    if (program->count + count >= program->capacity) {
        program->capacity = 2 * (program->count + count) + 1;
        lf_step *steps = reallocarray(program->steps, program->capacity, sizeof *steps);
        if (steps == NULL) {
            err(2, "cannot hold a program of %zu steps", program->count + count);
        }
        program->steps = steps;
    }
    lf_step *gap = program->steps + index;
    /* By assignment, because ASan's memmove goes a byte at a time. */
    for (size_t i = program->count - index; i-- > 0;) {
        gap[i + count] = gap[i];
    }
    program->count += count;
    return gap;
}

void lf_program_erase(lf_program *program, size_t index, size_t count) {
    lf_step *gap = program->steps + index;
    program->count -= count;
    for (size_t i = 0; i < program->count - index; i++) {
        gap[i] = gap[i + count];
    }
}

void lf_program_copy(lf_program *to, const lf_program *from) {
    to->count = 0;
    if (from->count > 0) {
        memcpy(lf_program_insert(to, 0, from->count), from->steps, from->count * sizeof(lf_step));
    }
}

void lf_program_free(lf_program *program) {
    free(program->steps);
    *program = (lf_program){0};
}

lf_op_set lf_ops_used(const lf_program *program) {
    lf_op_set ops = {0};
    for (size_t i = 0; i < program->count; i++) {
        ops.has[program->steps[i].op] = true;
    }
    return ops;
}

bool lf_any_step(const lf_program *program, bool (*test)(const lf_step *step)) {
    bool found = false;
    for (size_t i = 0; i < program->count && !found; i++) {
        found = test(&program->steps[i]);
    }
    return found;
}

size_t lf_modified_step(const lf_program *program, size_t index) {
    while (index < program->count && !lf_is_outermost(&program->steps[index])) {
        index++;
    }
    return index;
}

size_t lf_count_actions(const lf_program *program, size_t index) {
    size_t count = 0;
    while (index + count + 1 < program->count && program->steps[index + count + 1].action) {
        count++;
    }
    return count;
}

static_assert(sizeof(lf_operand) == 16, "an operand has no padding");

static bool steps_equal(const lf_step *left, const lf_step *right) {
    bool equal = left->op == right->op && left->action == right->action;
    for (size_t i = 0; equal && lf_ops[left->op].roles[i] != LF_ROLE_END; i++) {
        equal = memcmp(&left->operands[i], &right->operands[i], sizeof(lf_operand)) == 0;
    }
    return equal;
}

bool lf_programs_equal(const lf_program *left, const lf_program *right) {
    bool equal = left->count == right->count;
    for (size_t i = 0; equal && i < left->count; i++) {
        equal = steps_equal(&left->steps[i], &right->steps[i]);
    }
    return equal;
}
