#include "catalogue.h"

#include "campaign/files.h"
#include "campaign/process.h"
#include "command.h"
#include "run/model/frame.h"
#include "script.h"
#include "variants.h"

#include <err.h>

/* The places of an Entry's fields. */
enum {
    NAME,
    MODULE,
    SAME_AS,
    OWNER,
    LEAST,
    MOST,
    IS_HIDDEN,
    IS_TARGET,
    IS_THIRD_PARTY,
    KEYWORDS,
    FUNCTION
};

python_callable python_callables[LF_MAX_CALLABLES];
static PyObject *classes; /* from each one's address to its entry */

static PyObject *ask_catalogue(const char *function, const char *argument) {
    static PyObject *globals;
    globals = globals != NULL ? globals : run_source("listfuzz_catalogue", catalogue_source);
    return required(PyObject_CallFunction(PyDict_GetItemString(globals, function), "s", argument));
}

bool import_named(const char *name) {
    PyObject *problem = ask_catalogue("include", name);
    if (problem != Py_None) {
        PyObject *bytes = required(PyUnicode_AsEncodedString(problem, "utf-8", "replace"));
        warnx("--module %s: %s", name, PyBytes_AS_STRING(bytes));
    }
    return problem == Py_None;
}

static lf_name name_from(PyObject *text, lf_spelling spelling) {
    const char *bytes = PyUnicode_AsUTF8(text);
    return lf_intern(bytes, strlen(bytes), spelling);
}

static lf_keywords keywords_from(PyObject *list) {
    lf_name *names = lf_resize_array(NULL, (size_t)PyList_GET_SIZE(list) + 1, sizeof *names);
    uint32_t count = 0;
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(list); i++) {
        names[count] = name_from(PyList_GET_ITEM(list, i), LF_KEYWORD);
        count += names[count] != 0;
    }
    return (lf_keywords){names, count};
}

static long number_in(PyObject *entry, int field) {
    return PyLong_AsLong(PyTuple_GET_ITEM(entry, field));
}

/* A module may have one function of C under several names, each with an object of its own. */
static lf_callable_id first_with_code_of(PyObject *function, lf_callable_id same_as) {
    for (lf_callable_id id = same_as; PyCFunction_Check(function) && id-- > 1;) {
        PyObject *other = python_callables[id].function;
        if (!PyCFunction_Check(other) ||
            PyCFunction_GET_SELF(other) != PyCFunction_GET_SELF(function)) {
            continue;
        }
        if (PyCFunction_GET_FUNCTION(other) == PyCFunction_GET_FUNCTION(function)) {
            return lf_callables[id].same_as;
        }
    }
    return same_as < lf_callables_end ? lf_callables[same_as].same_as : same_as;
}

static void add_entry(PyObject *entry) {
    PyObject *function = PyTuple_GET_ITEM(entry, FUNCTION);
    const lf_callable_id owner = (lf_callable_id)number_in(entry, OWNER);
    const lf_callable callable = {
        .name = name_from(PyTuple_GET_ITEM(entry, NAME), LF_DOTTED_PATH),
        .module = name_from(PyTuple_GET_ITEM(entry, MODULE), LF_DOTTED_PATH),
        .same_as = first_with_code_of(function, (lf_callable_id)number_in(entry, SAME_AS)),
        .owner = lf_callables[owner].same_as,
        .least = (uint8_t)number_in(entry, LEAST),
        .most = (uint8_t)number_in(entry, MOST),
        .is_class = PyType_Check(function),
        .is_tested = function == (PyObject *)tested_type,
        .is_hidden = number_in(entry, IS_HIDDEN),
        .is_target = number_in(entry, IS_TARGET),
        .keywords = keywords_from(PyTuple_GET_ITEM(entry, KEYWORDS))};
    const lf_callable_id id = callable.name != 0 ? lf_add_callable(&callable) : 0;
    if (id == 0) {
        errx(LF_EXIT_ERROR,
             "there are more than %d callables or %d names; give --module a part of the package",
             LF_MAX_CALLABLES, LF_MAX_NAMES);
    }
    python_callables[id] = (python_callable){function, number_in(entry, IS_THIRD_PARTY)};
    if (callable.is_class) {
        PyDict_SetDefault(classes, PyLong_FromVoidPtr(function), PyLong_FromLong(id));
    }
}

void list_callables(void) {
    PyObject *found = ask_catalogue("finish", tested_spelling.name);
    PyObject *entries = PyTuple_GET_ITEM(found, 0);
    classes = required(PyDict_New());
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(entries); i++) {
        add_entry(PyList_GET_ITEM(entries, i));
    }
    PyObject *vocabulary = PyTuple_GET_ITEM(found, 2);
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(vocabulary); i++) {
        name_from(PyList_GET_ITEM(vocabulary, i), LF_KEYWORD); /* for lf_find_name */
    }
    lf_guessed_keywords = keywords_from(PyTuple_GET_ITEM(found, 1));
}

bool is_in_third_party(void) {
    return lf_thread.calling_out &&
           python_callables[lf_options.progress->place.callable].is_third_party;
}

lf_callable_id class_of_object(void *object) {
    lf_pause_faults();
    PyObject *address = resumed(required(PyLong_FromVoidPtr(Py_TYPE((PyObject *)object))));
    PyObject *id = PyDict_GetItem(classes, address);
    Py_DECREF(address);
    return id != NULL ? (lf_callable_id)PyLong_AsLong(id) : 0;
}
