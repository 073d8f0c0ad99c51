/* The one header that an adapter needs. An adapter defines `listfuzz_subject`: four functions are
 * enough to start, and each further one turns on more ops and checks. Every field left zero takes
 * the cautious meaning, so the harness asks only what the adapter says is allowed.
 *
 * `list` is the adapter's own handle. `element` points to the bytes of one slot (so to a pointer,
 * in an array of pointers) and is valid for the call. `out` is room for one slot. */
#ifndef LISTFUZZ_H
#define LISTFUZZ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef ptrdiff_t lf_index;
typedef uint32_t lf_id; /* names an element; 0 is a blank (all-zero) slot, or none of ours */

/* What the `int` functions return. Any other value counts as LF_FAILED, which fits every error. */
typedef enum lf_status {
    LF_OK = 0,
    LF_FAILED = -1,
    LF_NO_MEMORY = 1000, /* a size that overflows, too */
    LF_BAD_CALL,
    LF_OUT_OF_RANGE,
    LF_BAD_VALUE, /* not found, a zero step, a slice of the wrong length */
    LF_UNORDERABLE,
    LF_MODIFIED, /* during a sort */
    LF_TOO_DEEP,
    LF_CALLBACK_FAILED,
    LF_EXHAUSTED,
    /* No error: the list has no such call, for these operands or in this state. Nothing has been
     * changed or taken over. The step is skipped, and the run says how often that was. */
    LF_NOT_SUPPORTED
} lf_status;

/* The harness presets `stride` to the element size and `capacity` to LF_NOT_SHOWN. `items` may be
 * a copy that lasts until the next view; if `capacity` is shown, the copy needs that many slots. */
typedef struct lf_view {
    const void *items;
    size_t stride;
    lf_index length;
    lf_index capacity;
} lf_view;
#define LF_NOT_SHOWN PTRDIFF_MIN

typedef struct lf_bound {
    bool given;
    lf_index value;
} lf_bound;

typedef struct lf_slice {
    lf_bound start, stop, step; /* with Python's meaning */
} lf_slice;

typedef enum lf_comparison { LF_EQ, LF_NE, LF_LT, LF_LE, LF_GT, LF_GE } lf_comparison;

/* ---- Elements ---- */

typedef enum lf_ownership {
    LF_COPIES,          /* the list stores a copy, or adds a reference of its own */
    LF_TAKES,           /* it takes over the caller's element, even when the call fails */
    LF_TAKES_ON_SUCCESS /* the same, but a failed call leaves it with the caller */
} lf_ownership;

/* Kinds compare by value within a family (lf_family), and are unequal and unordered across. */
typedef enum lf_kind {
    LF_PLAIN,
    LF_OTHER,
    LF_INT,
    LF_FLOAT,
    LF_TEXT,
    LF_INT_TUPLE,
    LF_FLOAT_TUPLE,
    LF_TEXT_TUPLE,
    LF_KIND_COUNT
} lf_kind;

static inline int lf_family(lf_kind kind) {
    return kind == LF_FLOAT || kind == LF_FLOAT_TUPLE ? (int)kind - 1 : (int)kind;
}

typedef struct lf_recipe {
    lf_id id;
    lf_kind kind;
    int64_t value; /* within int16_t, except for LF_PLAIN */
    /* LF_STORAGE_SIZE bytes that outlive the element. One built here reports its end with
     * lf_on_destroy, and any later use of it is noticed without a sanitizer. */
    void *storage;
} lf_recipe;
#define LF_STORAGE_SIZE 48
#define LF_MAX_ELEMENT_SIZE 256

/* All zero: plain values of any size, made by the harness. */
typedef struct lf_elements {
    size_t size; /* 0: any size, and programs vary it */
    lf_ownership ownership;
    bool counted; /* the list's hooks call lf_element_copied and lf_element_dropped */
    void (*make)(const lf_recipe *recipe, void *out); /* the harness owns the result */
    void (*release)(const void *element);             /* gives up what the harness owns */
    lf_id (*identify)(const void *element); /* only if the list's copies differ in their bytes */
    /* For pointers to reference-counted objects. The count is read as the 32 bits that lie
     * `count_offset` bytes into the object. */
    void (*retain)(const void *element);
    size_t count_offset;
    bool mixed;          /* `make` knows every lf_kind */
    bool lists;          /* a list handle is an element too; needs `retain` and `collect` */
    bool equal_by_value; /* searches use lf_on_compare; otherwise only identical slots match */
    const char *uncounted_with; /* an option with which `counted` does not apply */
} lf_elements;

/* ---- Rules ---- */

typedef enum lf_range_rule {
    LF_FORBIDDEN, /* an index out of range is never passed */
    LF_REFUSED,   /* an error, and no change */
    LF_IGNORED,   /* no change, whatever is returned */
    LF_CLAMPED,
    LF_EXTENDS /* insert and set pad the list with blank slots */
} lf_range_rule;

/* What a failed op may leave. LF_AS_LISTED keeps the contract that `--help` lists for it. */
typedef enum lf_contract {
    LF_AS_LISTED,
    LF_UNCHANGED,
    LF_MAYBE_DONE,
    LF_PARTLY_APPENDED,
    LF_PERMUTED,
    LF_ANY_VALID
} lf_contract;

/* What an op that may change a list does to its iterators. An invalid one is only ever dropped. */
typedef enum lf_validity {
    LF_BY_DEFAULT, /* LF_KEEPS_INDEX if there is a `holds_list`, and otherwise LF_INVALIDATES */
    LF_INVALIDATES,
    LF_KEEPS_INDEX,      /* as in Python */
    LF_KEEPS_NEIGHBOURS, /* as with links: each stays between its two elements, while those do */
    LF_KEEPS_EARLIER     /* as in an array: those before the change, if the capacity was enough */
} lf_validity;

/* What a `thread_safe` subject promises of an op. */
typedef enum lf_sharing {
    LF_ATOMIC,     /* it seems to happen at one instant */
    LF_NOT_ATOMIC, /* it leaves the list valid, whatever another thread does */
    LF_ONE_THREAD  /* nothing: it is never run beside another */
} lf_sharing;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): adapters may rely on the order
typedef struct lf_rule {
    const char *ops; /* names as `--help` gives them, separated by spaces */
    lf_range_rule out_of_range;
    lf_contract on_failure;
    bool refuses_misuse; /* an element or NULL for a list, or a NULL element, is an error */
    /* The exact capacity after success, or LF_NOT_SHOWN where the rule does not say. `before` is
     * all zero for a list that the op makes. */
    lf_index (*capacity)(const lf_view *before, lf_index length);
    lf_validity iterators;
    bool accepts_own_storage; /* as the subject's field, but for any op */
    lf_sharing threads;
} lf_rule;

typedef enum lf_negatives {
    LF_NEVER_NEGATIVE,
    LF_FROM_END,   /* as in Python */
    LF_AS_UNSIGNED /* the adapter casts to size_t, so they are huge */
} lf_negatives;

/* ---- Ops and invariants of the adapter's own ---- */

typedef struct lf_operands {
    void *source;
    lf_index numbers[4];  /* the indexes, sizes and count, in their order */
    const void *elements; /* the item, or `count` fresh elements */
    void *out;            /* if its effect gives an item */
    void **made;          /* for `name` */
} lf_operands;

typedef struct lf_own_op {
    /* Its name and operands, such as "replace list index size count". Those are list, source, name,
     * index, size, count and item; a digit tells two apart, as in index2. */
    const char *usage;
    /* Steps with the same effect: "erase_range list index size; insert_many list index count". With
     * NULL it may leave any of the elements that it was given, anywhere in its lists. */
    const char *effect;
    int (*call)(void *list, const lf_operands *operands);
} lf_own_op;
#define LF_MAX_OWN_OPS 32

typedef struct lf_invariant {
    const char *name;                 /* letters, digits, dashes and underscores */
    const char *(*check)(void *list); /* after each step: NULL if it holds, or else a message */
} lf_invariant;

#define LF_MAX_OPTION_GROUPS 8

typedef struct lf_subject {
    const char *name;
    const char *(*version)(void); /* such as "3.11.2"; ties known findings to releases */
    void (*start)(void);          /* once a process */
    void (*reset)(void);          /* after each program: empty free lists and caches */
    lf_elements elements;

    const lf_rule *rules; /* ends with {0}; later rules add to earlier ones */
    lf_negatives negatives;
    lf_index max_index;      /* of any index or size; 0: INT_MAX */
    size_t max_repr_depth;   /* lists nested deeper give LF_TOO_DEEP; 0: not stated */
    bool survives_no_memory; /* turns on allocation failure and absurd sizes */
    /* An element inside the list, for `append` and `insert`; or the list as its own source, for
     * `extend` and `assign`. */
    bool accepts_own_storage;
    bool amortised;     /* append grows the capacity geometrically */
    bool resize_zeroes; /* a growing resize blanks the new slots */
    bool stable_sort;
    bool reentrant; /* callbacks may change lists; a sort may show the state (0, NULL, -1) */
    bool prebuilt;  /* the list's code has no ASan, so the harness guards its blocks */

    /* Required. `create` returns NULL on failure. `destroy` gives up the harness's reference. */
    void *(*create)(size_t element_size);
    void (*destroy)(void *list);
    int (*append)(void *list, const void *element);
    void (*view)(void *list, lf_view *view);

    lf_index (*length)(void *list);
    /* After these two, the harness hands fresh elements over to the new slots: with `fill`, or
     * else by writing through the view. `create_sized` leaves its slots blank. */
    int (*create_sized)(size_t element_size, lf_index length, void **made);
    int (*resize)(void *list, lf_index length);
    void (*fill)(void *list, lf_index index, const void *element);

    /* What reaches `out` is the harness's: a new reference, or the element taken out. Only `get`
     * and `next` on elements without `retain` give a plain look at the slot. */
    int (*get)(void *list, lf_index index, void *out);
    int (*pop)(void *list, void *out);
    int (*pop_at)(void *list, lf_index index, void *out);
    int (*set)(void *list, lf_index index, const void *element);
    int (*insert)(void *list, lf_index index, const void *element);
    int (*insert_many)(void *list, lf_index index, const void *elements, lf_index count);
    int (*erase)(void *list, lf_index index);
    int (*erase_range)(void *list, lf_index index, lf_index count);
    int (*swap_remove)(void *list, lf_index index); /* the last element fills the gap */
    int (*clear)(void *list);
    int (*reserve)(void *list, lf_index capacity); /* in all, not in addition */
    int (*trim)(void *list);                       /* shrink to fit */
    int (*reverse)(void *list);
    int (*sort)(void *list); /* by lf_order, or by lf_on_compare */

    /* The source keeps its elements. `made` receives a new list. */
    int (*copy)(void *list, void **made);
    int (*extend)(void *list, void *source);
    int (*concat)(void *list, void *source, void **made);
    int (*repeat)(void *list, lf_index times, void **made);
    int (*multiply)(void *list, lf_index times); /* repeat in place */
    int (*slice)(void *list, const lf_slice *slice, void **made);
    int (*assign)(void *list, const lf_slice *slice, void *source);
    int (*delete_slice)(void *list, const lf_slice *slice);

    int (*remove)(void *list, const void *element); /* the first equal one, or LF_BAD_VALUE */
    int (*index)(void *list, const void *element, const lf_slice *within, lf_index *found);
    int (*count)(void *list, const void *element, lf_index *count);
    int (*contains)(void *list, const void *element, bool *found);

    /* What a Python-like list has. The three feeds draw on lf_on_hint and lf_on_next. */
    int (*compare)(void *list, void *other, lf_comparison comparison, bool *result);
    int (*repr)(void *list); /* hands its text to lf_give_text */
    int (*sort_with)(void *list, bool keyed, bool descending);
    int (*feed)(void *list);
    int (*refill)(void *list); /* clear, then feed */
    int (*assign_feed)(void *list, const lf_slice *slice);
    int (*iterate)(void *list, bool backward, void **iterator);
    int (*next)(void *iterator, void *out);   /* LF_EXHAUSTED at the end */
    int (*drain)(void *list, void *iterator); /* extend from one of the subject's iterators */
    /* Whether it still owns its list. Without this, iterators are dropped before their lists. */
    bool (*holds_list)(void *iterator);
    void (*drop)(void *iterator);
    void (*collect)(void); /* reclaims cycles */

    /* What a double-ended queue has. `rotate` carries `count` items from the back to the front. */
    int (*prepend)(void *list, const void *element);
    int (*shift)(void *list, void *out);
    int (*rotate)(void *list, lf_index count);

    /* The length past which it drops items from the other end, and `insert` is out of range; or
     * PTRDIFF_MAX. */
    lf_index (*longest)(void *list);

    /* The source loses what the list gains. `move` appends all of it, and leaves it empty. */
    int (*move)(void *list, void *source);
    int (*splice)(void *list, void *source, lf_index index, lf_index first, lf_index count);
    int (*swap)(void *list, void *other);

    /* For a list that is not in one piece: calls lf_show_piece for each, in order. Its `view` then
     * needs only `length`. One that has `items` too shows a buffer of `capacity` slots, as of a
     * ring. */
    void (*walk)(void *list);
    const lf_own_op *own_ops;       /* ends with {0} */
    const lf_invariant *invariants; /* the same */
    /* What programs vary, for lf_has_option. One name is on or off. Of several with spaces between
     * them, a program has one, by default the first. */
    const char *options[LF_MAX_OPTION_GROUPS];

    bool thread_safe; /* steps may run on two threads at once; a rule can exempt an op */

    /* Not for adapters: these two are for an interpreter's sequences. */
    const struct lf_calls *calls;
    const struct lf_nature *nature;
} lf_subject;

extern const lf_subject listfuzz_subject;

/* ---- For the adapter's functions to call ---- */
bool lf_has_option(const char *name);
void lf_show_piece(const void *items, lf_index count); /* they are the view's `stride` apart */
bool lf_is_own_storage(const void *element);           /* in `append`, `insert` or `set` */
/* In place of the op's rule, for the call that is about to fail. */
void lf_set_contract(lf_contract contract);

/* ---- Allocation ----
 * Plain malloc, calloc, realloc, free and operator new arrive here through the linker. Give these
 * four to a library that has an allocator hook. Blocks from elsewhere are passed on to libc. */
void *lf_malloc(size_t size);
void *lf_calloc(size_t count, size_t size);
void *lf_realloc(void *block, size_t size);
void lf_free(void *block);
bool lf_owns(const void *block);
/* For an allocator that can be watched but not replaced: ask first, then report +1 or -1. */
bool lf_may_allocate(size_t size);
void lf_count_blocks(int change);
/* Around allocations that are the adapter's own, which no fault should hit. They nest. */
void lf_pause_faults(void);
void lf_resume_faults(void);

/* ---- Element hooks ---- */
lf_id lf_identify(const void *element);
void lf_element_copied(const void *element);
void lf_element_dropped(const void *element); /* on a reentrant subject, a `destroy` callback */
int lf_order(const void *left, const void *right); /* a comparison function as qsort takes */

/* ---- Callbacks ----
 * On a reentrant subject each may run further steps before it answers. After LF_NOT_IMPLEMENTED
 * the other element must be asked, as in Python. Repr, key and index answer LF_TRUE or LF_ERROR.
 * Elements written to `out` are the caller's. */
typedef enum lf_answer { LF_TRUE = 1, LF_FALSE, LF_NOT_IMPLEMENTED, LF_ERROR } lf_answer;

lf_answer lf_on_compare(lf_id self, lf_id other, lf_comparison comparison);
lf_answer lf_on_repr(lf_id self); /* the text is then the element's value in decimal */
lf_answer lf_on_key(const void *element, void *out);
lf_answer lf_on_hint(lf_index *hint); /* LF_NOT_IMPLEMENTED: there is none */
lf_answer lf_on_next(void *out);      /* LF_FALSE: the end */
lf_answer lf_on_index(void);
void lf_on_destroy(lf_id self);
void lf_on_visit(const void *element); /* in a function that an op of the adapter's own is given */
bool lf_wants_index_objects(void);     /* then pass integers as objects that call lf_on_index */
void lf_give_text(const char *text, size_t length);
/* Far quicker than a sanitizer's snprintf. Returns where it put the NUL. */
char *lf_write_decimal(char *text, int64_t value);
#define LF_DECIMAL_SIZE 21

#ifdef __cplusplus
}
#endif

#endif
