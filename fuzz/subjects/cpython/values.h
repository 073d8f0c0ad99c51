/* For the types that hold values in a buffer that they export. To the harness an element is the one
 * object that stands for its value, and a view is a copy that has those objects for slots. */
#ifndef LISTFUZZ_CPYTHON_VALUES_H
#define LISTFUZZ_CPYTHON_VALUES_H

#include "interpreter.h"

/* These fit every type code, and none is a byte that fills freed or new memory. support.py has the
 * same number. */
enum { VALUES = 127 };

void make_value(const lf_recipe *recipe, void *out);
/* Takes over an item that the sequence gave, and returns the object that stands for it. */
PyObject *as_value(PyObject *item);

typedef struct value_buffer {
    const char *block, *start;
    Py_ssize_t length, capacity; /* in items, from there on */
    size_t item_size;
    Py_ssize_t exports;
    bool ends_with_nul; /* after its last item */
} value_buffer;

/* Each such type's adapter.c defines it, and no other type comes to need it. */
[[gnu::weak]] value_buffer buffer_of(PyObject *sequence);

void view_values(void *list, lf_view *view);
int export_values(void *list, void **export);
bool is_export_current(void *export);
lf_index count_exports(void *list);

/* Fields of lf_nature. */
#define VALUE_FIELDS                                                                               \
    .values = VALUES, .has_costly_view = true, .export_buffer = export_values,                     \
    .is_current = is_export_current, .count_exports = count_exports

#endif
