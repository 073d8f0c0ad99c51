/* The calls that are the same for each type of sequence. Each takes the path that its line of
 * Python would. A type's adapter.c picks its ops from these. */
#ifndef LISTFUZZ_CPYTHON_SEQUENCE_H
#define LISTFUZZ_CPYTHON_SEQUENCE_H

#include "objects.h"

#include "calls.h"
#include "program/nature.h"
#include "statements.h"
#include "threads.h"

/* Takes the exception that is set, if `result` is negative. */
int status_of(int result);
/* These four take over a call's result. */
int kept(PyObject *result, void *out);
int as_item(PyObject *result, void *out);
int dropped(PyObject *result);
int as_number(PyObject *result, lf_index *number);
/* Lets go of an operand that was made for the call. */
int releasing(PyObject *operand, int status);

static inline PyObject *object_in(const void *slot) {
    return *(PyObject *const *)slot;
}

/* For an op that takes an index too. Where that calls back, so does an item that is a number. */
PyObject *new_item_to_store(const void *item);
/* An attribute of the tested type, which `getter` comes to stand for. None gives PTRDIFF_MAX. */
lf_index read_number(PyObject *sequence, const char *name, PyObject **getter);
/* For a view that is a copy. It lasts until the next. */
PyObject **room_for_view(lf_index length);

void start_sequence(void);
void retain_element(const void *slot);
void release_element(const void *slot);
void release_object(void *object);

void *sequence_create(size_t element_size);
lf_index sequence_length(void *list);
int sequence_append(void *list, const void *item);
int sequence_prepend(void *list, const void *item);
int sequence_insert(void *list, lf_index index, const void *item);
int sequence_get(void *list, lf_index index, void *out);
int sequence_pop(void *list, void *out);
int sequence_pop_at(void *list, lf_index index, void *out);
int sequence_shift(void *list, void *out);
int sequence_set(void *list, lf_index index, const void *item);
int sequence_erase(void *list, lf_index index);
int sequence_clear(void *list);
int sequence_reverse(void *list);
int sequence_rotate(void *list, lf_index count);
int sequence_copy(void *list, void **made);
int sequence_extend(void *list, void *source);
int sequence_concat(void *list, void *source, void **made);
int sequence_repeat(void *list, lf_index times, void **made);
int sequence_multiply(void *list, lf_index times);
int sequence_slice(void *list, const lf_slice *slice, void **made);
int sequence_assign(void *list, const lf_slice *slice, void *source);
int sequence_delete(void *list, const lf_slice *slice);
int sequence_remove(void *list, const void *item);
int sequence_index(void *list, const void *item, const lf_slice *within, lf_index *found);
int sequence_count(void *list, const void *item, lf_index *result);
int sequence_contains(void *list, const void *item, bool *found);
int sequence_compare(void *list, void *other, lf_comparison comparison, bool *result);
int sequence_feed(void *list);
int sequence_refill(void *list);
int sequence_assign_feed(void *list, const lf_slice *slice);
int sequence_iterate(void *list, bool backward, void **iterator);
int sequence_next(void *iterator, void *out);
bool sequence_is_held(void *iterator);

#ifdef Py_GIL_DISABLED
#define COUNT_OFFSET offsetof(PyObject, ob_ref_local)
#else
#define COUNT_OFFSET offsetof(PyObject, ob_refcnt)
#endif

/* Fields of lf_subject: those that every type has, */
#define SEQUENCE_FIELDS(maker, has_kinds)                                                          \
    .version = interpreter_version,                                                                \
    .elements = {.size = sizeof(PyObject *),                                                       \
                 .make = (maker),                                                                  \
                 .release = release_element,                                                       \
                 .retain = retain_element,                                                         \
                 .count_offset = COUNT_OFFSET,                                                     \
                 .mixed = (has_kinds),                                                             \
                 .lists = true,                                                                    \
                 .equal_by_value = true},                                                          \
    .negatives = LF_FROM_END, .max_index = PY_SSIZE_T_MAX, .survives_no_memory = true,             \
    .accepts_own_storage = true, .amortised = true, .reentrant = true, .destroy = release_object,  \
    .length = sequence_length, .get = sequence_get, .pop = sequence_pop, .set = sequence_set,      \
    .erase = sequence_erase, .extend = sequence_extend, .concat = sequence_concat,                 \
    .repeat = sequence_repeat, .multiply = sequence_multiply, .remove = sequence_remove,           \
    .count = sequence_count, .contains = sequence_contains, .compare = sequence_compare,           \
    .feed = sequence_feed, .collect = collect_garbage, .thread_safe = IS_FREE_THREADED,            \
    .calls = &python_calls

/* those of a type that is one array, */
#define ARRAY_FIELDS                                                                               \
    .pop_at = sequence_pop_at, .slice = sequence_slice, .assign = sequence_assign,                 \
    .delete_slice = sequence_delete, .iterate = sequence_iterate, .next = sequence_next,           \
    .drain = sequence_extend, .holds_list = sequence_is_held, .drop = release_object,              \
    .reset = end_program

/* and those of its lf_nature. From 3.12 on, no collection starts inside an allocation. */
#define NATURE_FIELDS(atomicity)                                                                   \
    .is_atomic = (atomicity), .count_owners = count_owners, .attached = run_attached,              \
    .detached = run_detached, .run_statement = run_statement,                                      \
    .collect_soon = PY_VERSION_HEX < 0x030c0000 ? collect_soon : NULL

#endif
