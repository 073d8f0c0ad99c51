#include "variants.h"

#include "probes.h"
#include "run/model/state.h"
#include "script.h"

PyTypeObject *tested_type;

static PyObject *subclass;
static lf_name subclass_option, borrowing_option;
static PyObject *arguments[LF_MAX_NAMES + 1]; /* for an empty one, by the first option */

void find_tested_type(void) {
    const char *name = tested_spelling.module[0] != '\0' ? tested_spelling.module : "builtins";
    tested_type = (PyTypeObject *)required(
        PyObject_GetAttrString(required(PyImport_ImportModule(name)), tested_spelling.name));
}

PyObject *evaluate(const lf_call *call, const char *template) {
    lf_pause_faults();
    lf_buffer text;
    write_python(lf_buffer_open(&text), lf_running.options, call, template);
    PyObject *names = required(PyDict_New());
    Py_DECREF(required(PyRun_String(lf_buffer_text(&text), Py_file_input, support_globals, names)));
    lf_buffer_discard(&text);
    PyObject *result = new_reference(required(PyDict_GetItemString(names, "result")));
    Py_DECREF(names);
    return resumed(result);
}

static lf_name option_named(const char *text) {
    return lf_intern(text, strlen(text), LF_DOTTED_PATH);
}

void start_variants(void) {
    subclass_option = option_named("subclass");
    borrowing_option = option_named("borrowing");
    if (tested_spelling.module[0] != '\0') {
        PyDict_SetItemString(support_globals, tested_spelling.module,
                             required(PyImport_ImportModule(tested_spelling.module)));
    }
    subclass = evaluate(NULL, "$subclass\nresult = Subclass\n");
    PyDict_SetItemString(support_globals, "Subclass", subclass);
}

bool has_subclass(void) {
    return lf_option_is_set(subclass_option);
}

bool elements_borrow(void) {
    return lf_option_is_set(borrowing_option);
}

PyObject *new_empty_sequence(void) {
    PyObject **given = &arguments[lf_running.options[0]];
    if (*given == NULL) {
        *given = evaluate(NULL, "result = $arguments{()},\n");
    }
    return PyObject_Call(has_subclass() ? subclass : (PyObject *)tested_type, *given, NULL);
}
