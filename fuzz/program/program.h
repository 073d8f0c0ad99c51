/* A program: the one type that decoding, parsing, mutating, shrinking and running share. */
#ifndef LISTFUZZ_PROGRAM_H
#define LISTFUZZ_PROGRAM_H

#include "program/names.h"
#include "program/ops.h"

enum {
    LF_LIST_NAMES = 26,
    LF_ITERATOR_NAMES = 4,
    LF_MAX_STEPS = 250000,
    LF_MAX_SIZE = 1 << 20, /* of a list that a step asks for by number */
    LF_MAX_FILE_BYTES = 16 << 20,
    LF_DEFAULT_WIDTH = 8,
    LF_THREADS = 2,
    LF_MAX_IN_THREAD = 4 /* steps */
};

/* What a number is relative to. Saved files hold these values: never reorder. */
typedef enum lf_base {
    LF_BASE_ZERO,
    LF_BASE_LEN,
    LF_BASE_ALLOCATED,
    LF_BASE_MINUS_LEN,
    LF_BASE_HALF_LEN,
    LF_BASE_HALF_ALLOCATED,
    LF_BASE_NONE,
    LF_BASE_SPAN, /* the length of the step's slice */
    LF_BASE_MAX,
    LF_BASE_MIN,
    LF_BASE_MAX_BY_2,
    LF_BASE_MAX_BY_4,
    LF_BASE_MAX_BY_8,
    LF_BASE_MAX_BY_LEN,
    LF_BASE_UMAX_BY_LEN, /* umax is 2 * max + 1, where unsigned products wrap */
    LF_BASE_UMAX_BY_WIDTH,
    LF_BASES
} lf_base;

/* An item is a fresh element of some lf_kind, or one of these. */
enum { LF_ITEM_LIST = LF_KIND_COUNT, LF_ITEM_SLOT, LF_ITEM_FORMS };

constexpr int LF_PROTOCOL_BITS = 28;
constexpr int LF_MAX_SHAPES = 16;

/* Fields that an operand does not use are zero. */
typedef struct lf_operand {
    uint8_t form; /* a number's lf_base, an item's kind or form, or an object's lf_core */
    uint8_t list;
    lf_name keyword; /* these three are for objects */
    uint32_t protocols : LF_PROTOCOL_BITS, shape : 32 - LF_PROTOCOL_BITS;
    int64_t value; /* an offset, an item's value or slot, or a choice */
} lf_operand;

static inline lf_operand lf_literal(int64_t value) {
    return (lf_operand){.value = value};
}

typedef struct lf_step {
    lf_op op;
    bool action;                          /* runs inside the callback that the `on` above it arms */
    bool optional;                        /* in text, it says `maybe` */
    uint32_t line;                        /* in text, from 1. Only the parser sets these two */
    lf_operand operands[LF_MAX_OPERANDS]; /* those that the op lacks are undefined */
} lf_step;

/* Starts all zero. Owns its steps. */
typedef struct lf_program {
    lf_step *steps;
    size_t count;
    size_t capacity;
    size_t unknown_steps; /* skipped when it was read, as being of some later release */
} lf_program;

/* Opens a gap of `count` undefined steps at `index` and returns it. Exits when memory runs out. */
lf_step *lf_program_insert(lf_program *program, size_t index, size_t count);
void lf_program_erase(lf_program *program, size_t index, size_t count);
void lf_program_copy(lf_program *to, const lf_program *from);
void lf_program_free(lf_program *program);
lf_op_set lf_ops_used(const lf_program *program);
bool lf_any_step(const lf_program *program, bool (*test)(const lf_step *step));
/* The step that the modifier at `index` applies to, or the program's length. */
size_t lf_modified_step(const lf_program *program, size_t index);
/* How many actions follow the step at `index`. */
size_t lf_count_actions(const lf_program *program, size_t index);
bool lf_programs_equal(const lf_program *left, const lf_program *right);

static inline lf_step *lf_program_push(lf_program *program) {
    return program->count < program->capacity ? &program->steps[program->count++]
                                              : lf_program_insert(program, program->count, 1);
}

static inline bool lf_sets_width(const lf_step *step) {
    return step->op == LF_OP_WIDTH;
}

static inline bool lf_sets_option(const lf_step *step) {
    return step->op == LF_OP_OPTION;
}

static inline lf_step lf_step_to_set_option(lf_name name) {
    return (lf_step){.op = LF_OP_OPTION, .operands = {lf_literal(name)}};
}

static inline bool lf_asks_for_statement(const lf_step *step) {
    return step->op == LF_OP_AS;
}

static inline bool lf_injects_fault(const lf_step *step) {
    return step->op == LF_OP_FAIL;
}

static inline bool lf_arms_callback(const lf_step *step) {
    return step->op == LF_OP_ON;
}

static inline lf_step lf_step_to_fail(uint32_t ordinal, bool onward) {
    return (lf_step){.op = LF_OP_FAIL, .operands = {lf_literal(ordinal), lf_literal(onward)}};
}

static inline lf_step lf_step_to_arm(lf_callback callback, uint32_t ordinal, int answer) {
    return (lf_step){.op = LF_OP_ON,
                     .operands = {lf_literal(callback), lf_literal(ordinal), lf_literal(answer)}};
}

static inline bool lf_starts_thread(const lf_step *step) {
    return step->op == LF_OP_THREAD;
}

/* It gives way at its `first` chance, and again after `second` more; 0 is never. */
static inline lf_step lf_step_to_start_thread(uint32_t first, uint32_t second) {
    return (lf_step){.op = LF_OP_THREAD, .operands = {lf_literal(first), lf_literal(second)}};
}

static inline bool lf_joins(const lf_step *step) {
    return lf_op_is(step->op, LF_JOINS);
}

static inline bool lf_misuses(const lf_step *step) {
    return step->op == LF_OP_MISUSE;
}

static inline bool lf_calls_out(const lf_step *step) {
    return lf_op_is(step->op, LF_CALLS_OUT);
}

static inline bool lf_has_objects(const lf_step *step) {
    return lf_op_is(step->op, LF_HAS_OBJECTS);
}

static inline bool lf_is_action(const lf_step *step) {
    return step->action;
}

/* Neither a modifier nor inside a callback. */
static inline bool lf_is_outermost(const lf_step *step) {
    return !step->action && !lf_is_modifier(step->op);
}

/* Only an ordinary step that follows an `on`, a `thread` or another action can be an action. */
static inline bool lf_may_be_action(const lf_program *program, size_t index) {
    const lf_step *step = &program->steps[index];
    return index > 0 && !lf_is_modifier(step->op) && !lf_joins(step) &&
           (lf_arms_callback(step - 1) || lf_starts_thread(step - 1) || step[-1].action);
}

#endif
