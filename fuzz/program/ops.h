/* The ops, as the rows of ops.def describe them. Code that treats some ops in a way of their own
 * asks for a trait or a role, and so holds for ops that are added later. */
#ifndef LISTFUZZ_OPS_H
#define LISTFUZZ_OPS_H

#include "program/roles.h"

typedef enum lf_op : uint8_t {
#define OP(constant, ...) LF_OP_##constant,
#define MODIFIER(constant, ...) LF_OP_##constant,
#include "program/ops.def"
    LF_FIRST_OWN_OP, /* the adapter's own follow: see own_ops.h */
    LF_OPS = LF_FIRST_OWN_OP + LF_MAX_OWN_OPS
} lf_op;

enum { LF_MAX_OPERANDS = 7 };

typedef enum lf_trait {
    /* What it does to its list. */
    LF_ADDS = 1 << 0,
    LF_REMOVES = 1 << 1,
    LF_ONLY_READS = 1 << 2,
    LF_SORTS = 1 << 3,
    LF_MAY_PAD = 1 << 4,     /* under LF_EXTENDS, an index past the end adds blank slots */
    LF_FILLS_SLOTS = 1 << 5, /* it adds blank slots, which the harness then fills */
    LF_NESTS = 1 << 6,       /* it binds its list's name to a new list around the old one */
    /* What it does with its other operands. */
    LF_STORES_ITEM = 1 << 7,
    LF_PASSES_OWN_SLOT = 1 << 8,
    LF_MAKES_LIST = 1 << 9,
    LF_MAKES_ITERATOR = 1 << 10,
    LF_SPENDS_ITERATOR = 1 << 11, /* which is dropped after the call */
    LF_GIVES_UP = 1 << 12,        /* its list or iterator */
    LF_COLLECTS = 1 << 13,
    /* What it returns. */
    LF_GIVES_ITEM = 1 << 14,
    LF_GIVES_NUMBER = 1 << 15,
    LF_GIVES_TRUTH = 1 << 16,
    LF_GIVES_TEXT = 1 << 17,
    /* It stands for many calls, so it cannot be misused; or for many lists, so no fault hits it. */
    LF_MANY_CALLS = 1 << 18,
    LF_MANY_LISTS = 1 << 19,
    /* For the search. */
    LF_BY_ONE = 1 << 20,   /* it takes a run of them to reach the next edge of a buffer */
    LF_BUILDS = 1 << 21,   /* a good way to give a list some items */
    LF_DISTURBS = 1 << 22, /* a good thing to do to a list from inside a callback */
    LF_MODIFIES = 1 << 23, /* it is a modifier */
    /* It deals in objects that the model knows nothing of, and so belongs with calls. */
    LF_HAS_OBJECTS = 1 << 24,
    LF_CALLS_OUT = 1 << 25, /* to the callable that is its first operand */
    LF_USES_RESULT = 1 << 26,
    LF_EXPORTS = 1 << 27, /* its iterator is a view of the buffer, and gives no items */
    LF_CHANGES_SOURCE = 1 << 28,
    LF_TAKES_OUT = 1 << 29, /* the item that it gives, which is then the caller's */
    LF_JOINS = 1 << 30
} lf_trait;

typedef struct lf_op_info {
    const char *name; /* NULL in a place that the adapter has no op for */
    const char *summary;
    lf_role roles[LF_MAX_OPERANDS + 1];
    size_t function;       /* the offset in lf_subject of the function that it calls */
    size_t other_function; /* of one that serves as well, or 0 */
    unsigned traits;
    unsigned callbacks;     /* a bit for each lf_callback that it can cause */
    lf_contract on_failure; /* by default, a failure changes nothing */
} lf_op_info;

extern lf_op_info lf_ops[LF_OPS];

typedef struct lf_op_set {
    bool has[LF_OPS];
} lf_op_set;

/* Whether it has any of those traits. */
static inline bool lf_op_is(lf_op op, unsigned traits) {
    return (lf_ops[op].traits & traits) != 0;
}

static inline bool lf_is_own_op(lf_op op) {
    return op >= LF_FIRST_OWN_OP;
}

static inline bool lf_is_modifier(lf_op op) {
    return lf_op_is(op, LF_MODIFIES);
}

static inline bool lf_op_can_cause(lf_op op, lf_callback callback) {
    return (lf_ops[op].callbacks & 1U << callback) != 0;
}

/* Whether it goes down into the lists that its list holds. */
static inline bool lf_op_walks_items(lf_op op) {
    return lf_op_can_cause(op, LF_ON_EQUAL) || lf_op_can_cause(op, LF_ON_REPR);
}

/* The place of its first operand in that role, or -1. */
int lf_operand_in_role(lf_op op, lf_role role);
bool lf_op_has_role(lf_op op, lf_role role);
/* Whether one statement makes the whole call, so that `as` and `on collection` apply to it. */
bool lf_op_has_statement(lf_op op);
/* The first op that calls the same function of the adapter: append, for grow. */
lf_op lf_basic_op(lf_op op);

/* Ignores letter case. Returns LF_OPS for an unknown name. */
lf_op lf_op_named(const char *name, size_t length);
/* Reads names separated by commas or spaces. Returns NULL, or the first unknown name. */
const char *lf_parse_op_set(const char *names, lf_op_set *set);
/* Whether the set has an op that is no modifier. */
bool lf_has_ordinary_op(const lf_op_set *set);

const char *lf_status_name(lf_status status);

#endif
