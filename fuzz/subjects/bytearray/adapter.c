/* The adapter for CPython's bytearray. */
#include "subjects/cpython/sequence.h"
#include "subjects/cpython/values.h"

value_buffer buffer_of(PyObject *sequence) {
    const PyByteArrayObject *self = (PyByteArrayObject *)sequence;
#if PY_VERSION_HEX < 0x030f0000
    const char *block = self->ob_bytes;
    const Py_ssize_t room = self->ob_alloc - (self->ob_alloc > 0); /* less a closing NUL */
#else
    const char *block = (const char *)self->ob_bytes_object;
    const Py_ssize_t room = self->ob_alloc;
#endif
    return (value_buffer){
        block, self->ob_start,   Py_SIZE(sequence),    room - (self->ob_start - self->ob_bytes),
        1,     self->ob_exports, .ends_with_nul = true};
}

static const lf_rule rules[] = {
    {"get set pop erase", .out_of_range = LF_REFUSED},
    {"insert", .out_of_range = LF_CLAMPED},
    /* It moves the items down first, and then asks for a smaller buffer. */
    {"pop erase remove delete assign assign_feed", .on_failure = LF_ANY_VALID},
    {0},
};

const lf_subject listfuzz_subject = {
    .name = "bytearray",
    SEQUENCE_FIELDS(make_value, false),
    ARRAY_FIELDS,
    .nature = &(lf_nature){NATURE_FIELDS(is_never_atomic), VALUE_FIELDS},
    .options = {"exact subclass"},
    .rules = rules,
    .start = start_sequence,
    .create = sequence_create,
    .view = view_values,
    .append = sequence_append,
    .insert = sequence_insert,
    .clear = sequence_clear,
    .reverse = sequence_reverse,
    .copy = sequence_copy,
    .index = sequence_index,
    .refill = sequence_refill,
    .assign_feed = sequence_assign_feed,
};
