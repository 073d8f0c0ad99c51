/* The interpreter that has loaded the harness. */
#ifndef LISTFUZZ_CPYTHON_INTERPRETER_H
#define LISTFUZZ_CPYTHON_INTERPRETER_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "listfuzz.h"

#if PY_VERSION_HEX < 0x03090000
#define PyObject_Vectorcall _PyObject_Vectorcall
#endif
#ifdef Py_GIL_DISABLED
enum { IS_FREE_THREADED = true };
#else
enum { IS_FREE_THREADED = false };
#endif

/* What `set_up` makes lasts for the process: no collection walks it, and it is not counted. */
void start_interpreter(void (*set_up)(void));
const char *interpreter_version(void);
/* Reclaims cycles. A full collection also empties the free lists. */
void collect_garbage(void);
void disable_collector(void);
/* Later collections walk only what is made after this. */
void freeze_objects(void);
/* A new list of all that the collector knows, frozen or not. */
PyObject *list_all_containers(void);
/* Runs it as a module, and returns its globals, which last. */
PyObject *run_source(const char *name, const char *source);
/* For what cannot fail unless the interpreter is unusable: exits with 2 if it is NULL. */
PyObject *required(PyObject *object);

static inline PyObject *new_reference(PyObject *object) {
    Py_INCREF(object);
    return object;
}

/* Ends an lf_pause_faults, around what is the harness's own to allocate. */
static inline void *resumed(void *result) {
    lf_resume_faults();
    return result;
}

#endif
