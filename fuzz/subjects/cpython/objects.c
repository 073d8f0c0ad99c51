/* These behave as instances of a class written in Python would, so that a finding can be shown in
 * Python. Above all, a method holds its arguments while it runs, unless the program has the option
 * `borrowing`. Then they behave as types in C do. */
#include "objects.h"

#include "command.h"
#include "probes.h"
#include "variants.h"

typedef struct element {
    PyObject base;
    lf_id id;
    int64_t value; /* of a number object too */
} element;

static_assert(sizeof(element) <= LF_STORAGE_SIZE, "an element fits in its storage");

static PyObject *raise_error(PyObject *type) {
    lf_pause_faults();
    PyErr_SetNone(type);
    return resumed(NULL);
}

static void destroy_element(PyObject *self) {
    PyObject *type;
    PyObject *value;
    PyObject *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    lf_on_destroy(((element *)self)->id);
    PyErr_Restore(type, value, traceback);
}

static PyObject *hold(PyObject *argument) {
    return elements_borrow() ? NULL : new_reference(argument);
}

static PyObject *compare_element(PyObject *self, PyObject *other, int operator) {
    static const lf_comparison comparisons[] = {[Py_EQ] = LF_EQ, [Py_NE] = LF_NE, [Py_LT] = LF_LT,
                                                [Py_LE] = LF_LE, [Py_GT] = LF_GT, [Py_GE] = LF_GE};
    const lf_id other_id =
        Py_TYPE(other)->tp_dealloc == destroy_element ? ((element *)other)->id : 0;
    PyObject *const held[] = {hold(self), hold(other)};
    const lf_answer answer = lf_on_compare(((element *)self)->id, other_id, comparisons[operator]);
    Py_XDECREF(held[0]);
    Py_XDECREF(held[1]);
    if (answer == LF_ERROR) {
        return raise_error(CALLBACK_ERROR);
    }
    return new_reference(answer == LF_TRUE    ? Py_True
                         : answer == LF_FALSE ? Py_False
                                              : Py_NotImplemented);
}

static PyObject *repr_element(PyObject *self) {
    char digits[LF_DECIMAL_SIZE];
    lf_write_decimal(digits, ((element *)self)->value);
    PyObject *held = hold(self);
    const lf_answer answer = lf_on_repr(((element *)self)->id);
    Py_XDECREF(held);
    lf_pause_faults();
    return resumed(answer == LF_ERROR ? raise_error(CALLBACK_ERROR) : PyUnicode_FromString(digits));
}

static PyObject *convert_number(PyObject *self) {
    const lf_answer answer = lf_on_index();
    lf_pause_faults();
    return resumed(answer == LF_ERROR ? raise_error(CALLBACK_ERROR)
                                      : PyLong_FromLongLong(((element *)self)->value));
}

static PyObject *next_fed(PyObject *self) {
    (void)self;
    PyObject *item = NULL;
    return lf_on_next(&item) == LF_ERROR ? raise_error(CALLBACK_ERROR) : item;
}

static PyObject *hint_fed(PyObject *self, PyObject *nothing) {
    (void)self;
    (void)nothing;
    lf_index hint;
    const lf_answer answer = lf_on_hint(&hint);
    if (answer != LF_TRUE) {
        return answer == LF_ERROR ? raise_error(CALLBACK_ERROR) : new_reference(Py_NotImplemented);
    }
    lf_pause_faults();
    return resumed(PyLong_FromSsize_t(hint));
}

static Py_ssize_t length_fed(PyObject *self) {
    (void)self;
    lf_index hint;
    const lf_answer answer = lf_on_hint(&hint);
    if (answer == LF_TRUE && hint >= 0) {
        return hint;
    }
    /* A TypeError is how an object says that it has no length. */
    raise_error(answer == LF_ERROR  ? CALLBACK_ERROR
                : answer == LF_TRUE ? PyExc_ValueError
                                    : PyExc_TypeError);
    return -1;
}

static PyObject *key_of(PyObject *self, PyObject *item) {
    (void)self;
    PyObject *key = NULL;
    Py_INCREF(item);
    const lf_answer answer = lf_on_key(&item, &key);
    Py_DECREF(item);
    return answer == LF_ERROR ? raise_error(CALLBACK_ERROR) : key;
}

/* clang-format off */
#define TYPE(name, ...)                                                                            \
    {PyVarObject_HEAD_INIT(NULL, 0) .tp_name = (name), .tp_basicsize = sizeof(element),            \
     .tp_flags = Py_TPFLAGS_DEFAULT, __VA_ARGS__}
#define ELEMENT_TYPE(name)                                                                         \
    TYPE(name, .tp_dealloc = destroy_element, .tp_richcompare = compare_element,                   \
         .tp_repr = repr_element)
#define FEEDER_TYPE(name, ...)                                                                     \
    TYPE(name, .tp_iter = PyObject_SelfIter, .tp_iternext = next_fed, __VA_ARGS__)

enum { NUMBER = LF_OTHER + 1, HINTING_FEEDER, SIZED_FEEDER, TYPES };

static PyTypeObject types[TYPES] = {
    [LF_PLAIN] = ELEMENT_TYPE("Item"),
    [LF_OTHER] = ELEMENT_TYPE("Other"),
    [NUMBER] = TYPE("Index", .tp_as_number = &(PyNumberMethods){.nb_index = convert_number}),
    [HINTING_FEEDER] = FEEDER_TYPE("Feeder",
        .tp_methods = (PyMethodDef[]){{"__length_hint__", hint_fed, METH_NOARGS, NULL}, {0}}),
    [SIZED_FEEDER] = FEEDER_TYPE("SizedFeeder",
        .tp_as_sequence = &(PySequenceMethods){.sq_length = length_fed}),
};
/* clang-format on */

void ready_object_types(void) {
    for (size_t i = 0; i < TYPES; i++) {
        required(PyType_Ready(&types[i]) == 0 ? Py_None : NULL);
    }
}

PyObject *new_feeder(void) {
    lf_pause_faults();
    return resumed(required(PyType_GenericAlloc(&types[HINTING_FEEDER], 0)));
}

PyObject *new_refill_arguments(void) {
    lf_pause_faults();
    return resumed(required(Py_BuildValue("(N)", PyType_GenericAlloc(&types[SIZED_FEEDER], 0))));
}

PyObject *new_key_function(void) {
    static PyMethodDef definition = {"key", key_of, METH_O, NULL};
    lf_pause_faults();
    return resumed(required(PyCFunction_New(&definition, NULL)));
}

static PyObject *new_builtin(lf_kind kind, int value) {
    switch (kind) {
    case LF_INT:
        return PyLong_FromLong(value);
    case LF_FLOAT:
        return PyFloat_FromDouble(value);
    case LF_TEXT:
        return PyUnicode_FromFormat("%06d", value);
    default:
        return Py_BuildValue("(N)", new_builtin(kind - LF_INT_TUPLE + LF_INT, value));
    }
}

void make_element(const lf_recipe *recipe, void *out) {
    if (recipe->kind > LF_OTHER) {
        *(PyObject **)out =
            required(new_builtin(recipe->kind, (int)recipe->value + BUILTIN_VALUE_OFFSET));
        return;
    }
    element *made = recipe->storage;
    if (made == NULL) {
        *(PyObject **)out = make_item(recipe->kind, recipe->value);
        return;
    }
    *made = (element){.id = recipe->id, .value = recipe->value};
    *(PyObject **)out = PyObject_Init(&made->base, &types[recipe->kind]);
}

PyObject *new_number(lf_index value) {
    lf_pause_faults();
    if (!lf_wants_index_objects()) {
        return resumed(required(PyLong_FromSsize_t(value)));
    }
    PyObject *number = required(PyType_GenericAlloc(&types[NUMBER], 0));
    ((element *)number)->value = value;
    return resumed(number);
}

PyObject *new_slice(const lf_slice *slice) {
    const lf_bound bounds[] = {slice->start, slice->stop, slice->step};
    PyObject *numbers[3];
    for (size_t i = 0; i < 3; i++) {
        numbers[i] = bounds[i].given ? new_number(bounds[i].value) : NULL;
    }
    lf_pause_faults();
    PyObject *made = required(PySlice_New(numbers[0], numbers[1], numbers[2]));
    for (size_t i = 0; i < 3; i++) {
        Py_XDECREF(numbers[i]);
    }
    return resumed(made);
}
