#include "shield.h"

typedef struct walk {
    PyObject *lists[2];
    PyObject *held; /* a list, or NULL */
    struct walk *outer;
} walk;

static thread_local bool is_up;
static thread_local walk *innermost;
static reprfunc their_repr;
static richcmpfunc their_comparison;

static PyObject *finish(walk *self, PyObject *result) {
    innermost = self->outer;
    Py_XDECREF(self->held);
    return result;
}

static PyObject *shielded_repr(PyObject *list) {
    walk self = {{list}, .outer = innermost};
    innermost = &self;
    return finish(&self, their_repr(list));
}

static PyObject *shielded_comparison(PyObject *list, PyObject *other, int comparison) {
    walk self = {{list, PyList_Check(other) ? other : NULL}, .outer = innermost};
    innermost = &self;
    return finish(&self, their_comparison(list, other, comparison));
}

void start_shield(void) {
    their_repr = PyList_Type.tp_repr;
    their_comparison = PyList_Type.tp_richcompare;
    PyList_Type.tp_repr = shielded_repr;
    PyList_Type.tp_richcompare = shielded_comparison;
    /* A subclass takes its functions from these. */
    for (const char *const *name = (const char *[]){"__repr__", "__eq__", "__ne__", "__lt__",
                                                    "__le__", "__gt__", "__ge__", NULL};
         *name != NULL; name++) {
        PyWrapperDescrObject *method = (PyWrapperDescrObject *)required(
            PyObject_GetAttrString((PyObject *)&PyList_Type, *name));
        memcpy(&method->d_wrapped,
               (*name)[2] == 'r' ? (void *)&PyList_Type.tp_repr
                                 : (void *)&PyList_Type.tp_richcompare,
               sizeof method->d_wrapped);
    }
}

void raise_shield(PyObject *callable) {
    is_up = callable == NULL || Py_TYPE(callable) != &PyWrapperDescr_Type ||
            PyDescr_TYPE(callable) != &PyList_Type;
}

void lower_shield(void) {
    is_up = false;
}

void hold_walked_items(void) {
    lf_pause_faults();
    for (walk *each = is_up ? innermost : NULL; each != NULL; each = each->outer) {
        each->held = each->held != NULL ? each->held : required(PyList_New(0));
        for (size_t i = 0; i < 2 && each->lists[i] != NULL; i++) {
            PyObject *items = required(PyList_GetSlice(each->lists[i], 0, PY_SSIZE_T_MAX));
            PyList_Append(each->held, items);
            Py_DECREF(items);
        }
    }
    lf_resume_faults();
}
