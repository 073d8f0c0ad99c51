/* What a subject provides if its lists can be handed to other code, as an interpreter's can.
 * Objects are pointers, as its lists and elements are, and its `destroy` gives up any of them. */
#ifndef LISTFUZZ_CALLEE_H
#define LISTFUZZ_CALLEE_H

#include "checks.h"
#include "program/callables.h"
#include "run/model/progress.h"

/* What came of a call. The subject fills in the first part. */
typedef struct lf_reply {
    char message[96];            /* the start of an error's */
    lf_callable_id result_class; /* if it is listed */
    bool gave_builtin;           /* the result is of a type whose code is the interpreter's own */
    bool gave_scalar;            /* ...and that has nothing in it to drain or print */

    uint32_t step;
    lf_status status;     /* LF_UNORDERABLE for arguments of the wrong type or number */
    uint32_t callbacks;   /* how many it caused */
    uint32_t protocols;   /* a bit for each of those */
    uint32_t allocations; /* that a fault could have hit */
} lf_reply;

typedef struct lf_calls {
    /* Before the subject's `start`, which lists the callables: imports one name from --module, or
     * says why it cannot. */
    bool (*import)(const char *name);
    /* Before each program. In one that calls out, elements are ordinary objects that get no
     * storage.
     */
    void (*begin)(bool calls_out);

    /* The object that an operand stands for, with `number` for its value. `list` is the one that it
     * names, if any. */
    void *(*make)(const lf_operand *operand, int64_t number, void *list);
    /* `arguments` go with the step's. For both of these, `first` is the list `a`, or NULL. */
    int (*call)(const lf_step *step, void *const *arguments, void *first, void **result,
                lf_reply *reply);
    /* Drains and prints the result, and gives it up. */
    int (*use)(void *result, void *first, lf_reply *reply);
    bool (*is_list)(void *object); /* that the subject's `view` can show */
    void (*empty)(void *container);
    void (*release_view)(void *object);       /* if it is one, and can be released */
    lf_callable_id (*class_of)(void *object); /* or 0 */
    bool (*is_instance)(void *object, lf_callable_id class);

    /* Whether the allocation that is being asked for is one that the callable must cope without. If
     * so it fails, and lf_note_trigger is to hear of that. */
    bool (*may_fail)(void);
    /* Whether neither the object nor one directly inside it has been freed. */
    bool (*is_sound)(void *object);
    /* That nothing has been written to an object that this program has freed, or past any
     * that it has made. */
    bool (*check_freed)(lf_violation *violation);
    /* How many owners the interpreter's constants, such as None, lost in the last program. */
    int64_t (*lost_by_constants)(void);
    /* Whether an object that the last program made is still there; and whether something older
     * holds one. */
    bool (*has_survivors)(void);
    bool (*is_cached)(void);
    /* The function that a failure is most likely in, and its caller; 0 where it cannot tell. The
     * trigger is from when a callback acted or a fault fired. Either stack may be empty. */
    void (*find_culprit)(const lf_progress *progress, uintptr_t functions[2]);
} lf_calls;

/* For any callback of an object that `make` made. Returns an lf_answer, or LF_NATURAL. */
int lf_on_protocol(lf_callback callback);
/* Whether the next such callback is armed. */
bool lf_is_about_to_fire(lf_callback callback);

#endif
