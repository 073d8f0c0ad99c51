/* How an interpreter's sequence differs from what listfuzz.h can say. All zero: in no way. */
#ifndef LISTFUZZ_NATURE_H
#define LISTFUZZ_NATURE_H

#include "listfuzz.h"

struct lf_call;

typedef struct lf_nature {
    /* It holds copies of the values from 0 to this less one, and no references. Its elements stand
     * for those values, and its view gives any other as an object that is no element. */
    int64_t values;
    bool has_costly_view; /* it is a copy */
    /* It takes any size piece by piece, and may notice an attempt to change it that came to
     * nothing. */
    bool is_linked;

    /* Whether, with the program's options, its elements can be equal but have no order. */
    bool (*lacks_order)(void);
    /* Gives a handle for `drop`. While that lives, the buffer stays where and as long as it was. */
    int (*export_buffer)(void *list, void **export);
    bool (*is_current)(void *export);
    lf_index (*count_exports)(void *list); /* as the list itself has it */
    /* Runs the innermost step as a statement, and leaves any result in its frame. */
    int (*run_statement)(void *list, void *source, const void *item);
    /* Has about that allocation from now start a collection, with a finaliser that calls back. With
     * 0, none does. */
    void (*collect_soon)(uint32_t ordinal);

    /* For two threads. Whether it promises that call to be atomic, in place of any rule. */
    bool (*is_atomic)(const struct lf_call *call);
    /* An object's owners, once a part of its count may be another thread's. */
    uint32_t (*count_owners)(const void *object);
    /* Each calls its function: in the second thread, so that it may use the interpreter; and in the
     * first, so that it may wait for the second. NULL says that the second is about to end. */
    void (*attached)(void (*work)(void));
    void (*detached)(void (*wait)(void));
} lf_nature;

#endif
