#include "interpreter.h"

#include "memory.h"

#include <err.h>
#include <pthread.h>

typedef enum order { COLLECT, DISABLE, FREEZE, UNFREEZE, GET_OBJECTS, ORDERS } order;

static PyObject *orders[ORDERS];

PyObject *required(PyObject *object) {
    if (object == NULL) {
        PyErr_Print();
        errx(2, "cannot set up the interpreter");
    }
    return object;
}

/* These calls set up tables on first use, which would make a process's first program differ from
 * its later ones in how often it allocates. */
static void warm_up(void) {
    PyObject *list = required(Py_BuildValue("[[]]"));
    Py_DECREF(required(PyObject_Repr(list)));
    Py_DECREF(required(
        PyObject_CallMethod(list, "extend", "N", PyObject_GetIter(PyList_GET_ITEM(list, 0)))));
    Py_DECREF(list);
}

PyObject *run_source(const char *name, const char *source) {
    PyObject *module = required(PyImport_AddModule(name));
    PyObject *globals = PyModule_GetDict(module);
    PyDict_SetItemString(globals, "__builtins__", PyEval_GetBuiltins());
    PyObject *code = required(Py_CompileString(source, name, Py_file_input));
    Py_DECREF(required(PyEval_EvalCode(code, globals, globals)));
    Py_DECREF(code);
    return globals;
}

/* These are looked up once, since each lookup by name leaves a string in the cache of methods. */
static PyObject *ask_collector(order what) {
    return required(PyObject_CallObject(orders[what], NULL));
}

void disable_collector(void) {
    Py_DECREF(ask_collector(DISABLE));
}

void freeze_objects(void) {
    Py_DECREF(ask_collector(FREEZE));
}

PyObject *list_all_containers(void) {
    Py_DECREF(ask_collector(UNFREEZE));
    PyObject *containers = ask_collector(GET_OBJECTS);
    freeze_objects();
    return containers;
}

void start_interpreter(void (*set_up)(void)) {
    static const char *const names[ORDERS] = {"collect", "disable", "freeze", "unfreeze",
                                              "get_objects"};
    PyObject *gc = required(PyImport_ImportModule("gc"));
    for (order each = 0; each < ORDERS; each++) {
        orders[each] = required(PyObject_GetAttrString(gc, names[each]));
    }
    disable_collector();
    set_up();
    PyType_ClearCache();
    warm_up();
    collect_garbage();
    freeze_objects();
    collect_garbage();
    wrap_allocators();
    /* A module may have started threads, which a child does not have. */
    pthread_atfork(PyOS_BeforeFork, PyOS_AfterFork_Parent, PyOS_AfterFork_Child);
}

const char *interpreter_version(void) {
    static char version[32];
    const char *text = Py_GetVersion();
    snprintf(version, sizeof version, "%.*s%s", (int)strcspn(text, " "), text,
             IS_FREE_THREADED ? "t" : "");
    return version;
}

void collect_garbage(void) {
    lf_pause_faults();
    Py_DECREF(ask_collector(COLLECT));
    lf_resume_faults();
}
