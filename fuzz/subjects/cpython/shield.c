#include "interpreter.h"

#include "shield.h"

typedef struct walk {
    PyObject *lists[2];
    PyObject *held; /* a list, or NULL */
    struct walk *outer;
} walk;

static walk *innermost;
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

void set_shield(bool is_up) {
    if (their_repr == NULL) {
        their_repr = PyList_Type.tp_repr;
        their_comparison = PyList_Type.tp_richcompare;
    }
    PyList_Type.tp_repr = is_up ? shielded_repr : their_repr;
    PyList_Type.tp_richcompare = is_up ? shielded_comparison : their_comparison;
}

void hold_walked_items(void) {
    lf_pause_faults();
    for (walk *each = innermost; each != NULL; each = each->outer) {
        each->held = each->held != NULL ? each->held : required(PyList_New(0));
        for (size_t i = 0; i < 2 && each->lists[i] != NULL; i++) {
            PyList_SetSlice(each->held, PY_SSIZE_T_MAX, PY_SSIZE_T_MAX, each->lists[i]);
        }
    }
    lf_resume_faults();
}
