/* The trace: what a program really did, with every operand resolved. Reproducers are written from
 * it, so it is filled in before each call and survives a crash inside one. */
#ifndef LISTFUZZ_TRACE_H
#define LISTFUZZ_TRACE_H

#include "program/nature.h"
#include "program/program.h"

enum { LF_OUTCOMES_SIZE = 1 << 15 };
enum { LF_UNNAMED = 0xff, LF_MAX_EVENTS = 1 << 16, LF_GROW_MODULUS = 509, LF_KEY_MASK = 7 };

typedef struct lf_fault {
    uint32_t ordinal; /* of the allocation to fail, from 1; 0: none */
    bool onward;
} lf_fault;

/* A step as it is called. Lists and iterators are given by name: 0 is `a`, or `i1`. */
typedef struct lf_call {
    lf_op op;
    uint32_t step; /* the index in the program; its length for the closing frees */
    bool implied;  /* not a step of the program: a list made on first use, or a closing free */
    uint8_t list, source, target, iterator; /* or LF_UNNAMED */
    uint8_t choice;                         /* comparison, sort mode or direction */
    uint8_t misuse;                         /* an lf_misuse, or LF_UNNAMED */
    bool index_objects;                     /* numbers are passed as objects with a callback */
    bool is_statement, is_warm;
    uint8_t form; /* of the statement */
    bool fault_fired;
    bool replaces;       /* the target, or the iterator of `iterate`, was live before */
    lf_bound numbers[4]; /* in operand order */
    lf_operand item;     /* a slot's index is within its list */
    lf_id item_id;
    lf_index length;      /* of `list` before the call */
    lf_index new_length;  /* that the step asks for, of the list that it changes or makes */
    lf_id made_id;        /* of the list that it made; for `nest`, the outermost */
    lf_id first_fresh;    /* the ids of the fresh elements count up from this one... */
    lf_index fresh_count; /* ...and lf_fresh_value gives their values: */
    lf_index first_value; /* they count up from this, */
    uint16_t value_step;  /* unless this is set: then they are i * value_step % LF_GROW_MODULUS */
    lf_fault fault;
    uint32_t failures; /* of allocations, once it has returned */
    bool uses_result;  /* it has got as far as to drain and print one */
    bool returned;
    bool left_open;   /* the model had to take the contents from the list afterwards */
    lf_status status; /* once it has returned */
} lf_call;

static inline lf_call lf_blank_call(lf_op op, uint32_t step) {
    return (lf_call){.op = op,
                     .step = step,
                     .list = LF_UNNAMED,
                     .source = LF_UNNAMED,
                     .target = LF_UNNAMED,
                     .iterator = LF_UNNAMED,
                     .misuse = LF_UNNAMED};
}

static inline int64_t lf_fresh_value(const lf_call *call, lf_index i) {
    return call->value_step != 0 ? (int64_t)i * call->value_step % LF_GROW_MODULUS
                                 : call->first_value + i;
}

/* The start, stop and step of a call that has them. */
static inline const lf_bound *lf_bounds_of(const lf_call *call) {
    return call->numbers + (lf_ops[call->op].roles[1] == LF_ROLE_AMOUNT);
}

typedef enum lf_event_kind {
    LF_EVENT_CALL,
    LF_EVENT_ENTER, /* an armed callback fires inside the innermost call that has not returned */
    LF_EVENT_LEAVE,
    LF_EVENT_THREAD /* of the join before it. Its calls follow, and all come before any is made */
} lf_event_kind;

typedef struct lf_event {
    lf_event_kind kind;
    uint32_t depth; /* the callbacks open around it */
    lf_call call;
    /* For ENTER and LEAVE. The ordinal counts from the start of the outermost call, and includes
     * the callbacks that actions cause. For THREAD it is the last chance at which that gives way.
     */
    lf_callback callback;
    uint32_t ordinal;
    int answer; /* an lf_answer, or LF_NATURAL */
} lf_event;

/* What a failed check expected, as something that a reproducer can assert. */
typedef enum lf_claim_kind {
    LF_CLAIM_NONE,       /* it crashed or hung, or only a sanitizer can tell: just make the calls */
    LF_CLAIM_SHAPE,      /* of the list */
    LF_CLAIM_LENGTH,     /* the list's length function agrees with its size */
    LF_CLAIM_BUFFER,     /* the list's buffer has its capacity */
    LF_CLAIM_SIZE,       /* the list's size, relation, expected */
    LF_CLAIM_CAPACITY,   /* the same for its capacity */
    LF_CLAIM_BLANK,      /* its slot `index` is blank before it is filled */
    LF_CLAIM_SLOT,       /* its slot `index` holds object `id` */
    LF_CLAIM_SLOT_ALIVE, /* its slot `index` holds a live object */
    LF_CLAIM_COPIES,     /* it holds object `id` `expected` times */
    LF_CLAIM_OWNERS,     /* the owners of object `id`, relation, expected; 0 means dead */
    LF_CLAIM_STATUS,     /* the call's lf_status, relation, expected */
    LF_CLAIM_NUMBER,     /* its number or truth value is `expected` */
    LF_CLAIM_ITEM,       /* it returned object `id` */
    LF_CLAIM_ANY_ITEM,  /* if it succeeded, it returned an object; a live one if it took that out */
    LF_CLAIM_CHARACTER, /* its text has `expected` (0: the end) at `index` */
    LF_CLAIM_UNTOUCHED, /* nothing has been written to an item that was freed */
    LF_CLAIM_CONSTANTS, /* None and its like lose no owners as the program repeats */
    LF_CLAIM_STEADY,    /* its result and the lists do not vary with freed or unset bytes */
    LF_CLAIM_EXPORTED,  /* the list is as long as its export `index` */
    LF_CLAIM_EXPORTS,   /* the list can be resized when it has no export, and only then */
    LF_CLAIM_SOUND,     /* the list's pieces add up, and the adapter's invariants hold */
    LF_CLAIM_OUTCOME,   /* of a join: it is among the trace's `outcomes` */
    LF_CLAIM_NO_LEAK
} lf_claim_kind;

typedef struct lf_claim {
    lf_claim_kind kind;
    /* The event it follows: a call, once that has returned and its operands are released, or an
     * ENTER. The number of events, for a claim about the very end. */
    size_t event;
    bool mid_call; /* instead, it failed in an unarmed callback of that call, or before a fill */
    uint8_t list;  /* the list's name, or LF_UNNAMED; one just made has its target's */
    lf_id list_id;
    lf_index index;
    lf_id id;
    int64_t value; /* of element `id` */
    char relation[3];
    int64_t expected;
} lf_claim;

typedef struct lf_trace {
    size_t width; /* the element size */
    lf_name options[LF_MAX_OPTION_GROUPS];
    /* Of the program, for the operands that are objects. Whoever has the program sets this. */
    const lf_step *steps;
    size_t count;
    bool overflowed;
    lf_claim claim;
    char outcomes[LF_OUTCOMES_SIZE]; /* each ends a line; "" if they did not fit */
    lf_event events[LF_MAX_EVENTS];
} lf_trace;

#endif
