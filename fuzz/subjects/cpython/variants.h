/* The type under test, and what the running program's options make of it. */
#ifndef LISTFUZZ_CPYTHON_VARIANTS_H
#define LISTFUZZ_CPYTHON_VARIANTS_H

#include "interpreter.h"

#include "program/trace.h"

extern PyTypeObject *tested_type;

/* As the subject starts: the first before the probes, and the second after them. */
void find_tested_type(void);
void start_variants(void);

bool has_subclass(void);
bool elements_borrow(void);
/* Or NULL, with an exception. */
PyObject *new_empty_sequence(void);
/* Runs what the template gives for the program, and for the call unless that is NULL. That sets
 * `result`, which is returned. No fault hits it. */
PyObject *evaluate(const lf_call *call, const char *template);

#endif
