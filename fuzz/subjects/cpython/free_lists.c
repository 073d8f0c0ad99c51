#include "interpreter.h"

#include "free_lists.h"
#include "memory.h"

enum { TYPES = 4 };

/* Only objects of the exact type are kept, so one that is dying is first given a subclass. */
static PyTypeObject subclasses[TYPES];

static void end_object(PyObject *object, const size_t place) {
    PyTypeObject *subclass = &subclasses[place];
    if (object->ob_type == subclass->tp_base && is_operand(object)) {
        object->ob_type = subclass;
    }
    subclass->tp_dealloc(object);
}

static void end_tuple(PyObject *object) {
    end_object(object, 0);
}

static void end_list(PyObject *object) {
    end_object(object, 1);
}

static void end_dict(PyObject *object) {
    end_object(object, 2);
}

static void end_float(PyObject *object) {
    end_object(object, 3);
}

void start_free_lists(void) {
    PyTypeObject *const types[TYPES] = {&PyTuple_Type, &PyList_Type, &PyDict_Type, &PyFloat_Type};
    for (size_t i = 0; i < TYPES; i++) {
        subclasses[i] = (PyTypeObject){PyVarObject_HEAD_INIT(NULL, 0).tp_name = types[i]->tp_name,
                                       .tp_flags = Py_TPFLAGS_DEFAULT, .tp_base = types[i]};
        required(PyType_Ready(&subclasses[i]) == 0 ? Py_None : NULL);
    }
}

void bypass_free_lists(bool is_wanted) {
    static const destructor ours[TYPES] = {end_tuple, end_list, end_dict, end_float};
    for (size_t i = 0; i < TYPES; i++) {
        subclasses[i].tp_base->tp_dealloc = is_wanted ? ours[i] : subclasses[i].tp_dealloc;
    }
}
