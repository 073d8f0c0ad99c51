/* The interpreter that has loaded the harness. */
#ifndef LISTFUZZ_CPYTHON_INTERPRETER_H
#define LISTFUZZ_CPYTHON_INTERPRETER_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "listfuzz.h"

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
/* For what cannot fail unless the interpreter is unusable: exits with 2 if it is NULL. */
PyObject *required(PyObject *object);

#endif
