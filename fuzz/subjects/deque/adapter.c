/* The adapter for CPython's collections.deque. */
#include "subjects/cpython/sequence.h"
#include "subjects/cpython/variants.h"

typedef struct walk {
    PyObject **slots;
    lf_index count, room;
} walk;

/* The count starts below 0 if the class comes first. */
static int note_item(PyObject *item, void *context) {
    walk *self = context;
    if (self->count >= 0 && self->count < self->room) {
        self->slots[self->count] = item;
    }
    return ++self->count > self->room;
}

/* It goes through the blocks as the collector does, so the check of the length compares what those
 * hold with ob_size. */
static void view(void *deque, lf_view *out) {
    const lf_index room = Py_MAX(Py_SIZE((PyObject *)deque), 0) + 1;
    const bool shows_class = PyType_HasFeature(tested_type, Py_TPFLAGS_HEAPTYPE);
    walk self = {room_for_view(room), -shows_class, room};
    tested_type->tp_traverse(deque, note_item, &self);
    out->items = self.slots;
    out->length = Py_MIN(self.count, room);
}

static lf_index longest(void *deque) {
    static PyObject *getter;
    return read_number(deque, "maxlen", &getter);
}

/* Before 3.11 all deques share some spare blocks. With those taken, each program starts alike. */
static void reset(void) {
    static PyObject *hoard[PY_VERSION_HEX < 0x030b0000 ? 16 : 1];
    end_program();
    for (size_t i = 0; i < sizeof hoard / sizeof(void *); i++) {
        Py_CLEAR(hoard[i]);
    }
    for (size_t i = 0; i < sizeof hoard / sizeof(void *); i++) {
        hoard[i] = required(PyObject_CallObject((PyObject *)tested_type, NULL));
    }
}

static const lf_rule rules[] = {
    {"get set pop shift erase", .out_of_range = LF_REFUSED},
    {"insert", .out_of_range = LF_CLAMPED},
    /* These work by rotating or by extending, and stop where they are. */
    {"insert erase remove multiply", .on_failure = LF_ANY_VALID},
    {0},
};

const lf_subject listfuzz_subject = {
    .name = "deque",
    SEQUENCE_FIELDS(make_element, true),
    .nature =
        &(lf_nature){NATURE_FIELDS(is_never_atomic), .has_costly_view = true, .is_linked = true},
    .options = {"maxlen_None maxlen_0 maxlen_1 maxlen_2 maxlen_7 maxlen_64 maxlen_100",
                "holding borrowing", "exact subclass"},
    .longest = longest,
    .rules = rules,
    .start = start_sequence,
    .reset = reset,
    .create = sequence_create,
    .view = view,
    .append = sequence_append,
    .prepend = sequence_prepend,
    .shift = sequence_shift,
    .rotate = sequence_rotate,
    .insert = sequence_insert,
    .clear = sequence_clear,
    .reverse = sequence_reverse,
    .copy = sequence_copy,
    .index = sequence_index,
    .refill = sequence_refill,
};
