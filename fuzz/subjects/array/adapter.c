/* The adapter for CPython's array.array. */
#include "subjects/cpython/sequence.h"
#include "subjects/cpython/values.h"

#include "run/model/state.h"

/* No header has it, but it has begun so in every release. */
typedef struct array_object {
    PyVarObject base;
    char *items;
    Py_ssize_t allocated;
    void *kind, *weak_references;
    int exports; /* or the low half of that */
} array_object;

value_buffer buffer_of(PyObject *sequence) {
    const array_object *self = (array_object *)sequence;
    static PyObject *getter;
    return (value_buffer){self->items,
                          self->items,
                          self->base.ob_size,
                          self->allocated,
                          (size_t)read_number(sequence, "itemsize", &getter),
                          self->exports};
}

static bool lacks_order(void) {
    return lf_name_text(lf_running.options[0])[strlen("code_")] == 'Z';
}

static int clear(void *list) {
    return sequence_delete(list, &(lf_slice){0});
}

static int copy(void *list, void **made) {
    return sequence_slice(list, &(lf_slice){0}, made);
}

static const lf_rule rules[] = {
    {"get set pop erase", .out_of_range = LF_REFUSED},
    {"insert", .out_of_range = LF_CLAMPED},
    /* It moves the items down first, and then asks for a smaller buffer. */
    {"pop erase remove delete assign", .on_failure = LF_ANY_VALID},
    {0},
};

#define EARLY_CODES                                                                                \
    "code_i code_b code_B code_h code_H code_I code_l code_L code_q code_Q code_f code_d code_u"
#if PY_VERSION_HEX < 0x030d0000
#define CODES EARLY_CODES
#elif PY_VERSION_HEX < 0x030f0000
#define CODES EARLY_CODES " code_w"
#else
#define CODES EARLY_CODES " code_w code_e code_Zf code_Zd"
#endif

const lf_subject listfuzz_subject = {
    .name = "array",
    SEQUENCE_FIELDS(make_value, false),
    ARRAY_FIELDS,
    .nature =
        &(lf_nature){NATURE_FIELDS(is_never_atomic), VALUE_FIELDS, .lacks_order = lacks_order},
    .options = {CODES, "exact subclass"},
    .rules = rules,
    .start = start_sequence,
    .create = sequence_create,
    .view = view_values,
    .append = sequence_append,
    .insert = sequence_insert,
    .clear = clear,
    .reverse = sequence_reverse,
    .copy = copy,
    .index = PY_VERSION_HEX >= 0x030a0000 ? sequence_index : NULL, /* with bounds */
};
