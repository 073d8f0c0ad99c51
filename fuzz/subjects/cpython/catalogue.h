/* Fills lf_callables from catalogue.py. */
#ifndef LISTFUZZ_CPYTHON_CATALOGUE_H
#define LISTFUZZ_CPYTHON_CATALOGUE_H

#include "interpreter.h"

#include "program/callables.h"

typedef struct python_callable {
    PyObject *function;
    bool is_third_party;
} python_callable;

extern python_callable python_callables[LF_MAX_CALLABLES];

/* See `import` in lf_calls. */
bool import_named(const char *name);
/* After any of those: adds the default set, and lists them all. */
void list_callables(void);
/* Whether the running step is in a callable from outside the standard library. */
bool is_in_third_party(void);
/* The entry of the object's class, or 0. */
lf_callable_id class_of_object(void *object);

#endif
