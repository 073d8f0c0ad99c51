/* The objects of programs that call out. They are instances of the very classes that scripts have,
 * from support.py. */
#ifndef LISTFUZZ_CPYTHON_PROBES_H
#define LISTFUZZ_CPYTHON_PROBES_H

#include "interpreter.h"

#include "program/arguments.h"

extern PyObject *support_globals;

void start_probes(void);
/* Borrowed. */
PyObject *from_support(const char *name);
/* See lf_calls. */
void *make_object(const lf_operand *operand, int64_t number, void *list);
PyObject *make_item(lf_kind kind, int64_t value);
/* Whether it is a function by which the interpreter calls those objects' methods. */
bool dispatches_to_probes(uintptr_t function);
/* Borrowed, and it lasts. */
PyObject *string_of(lf_name name);
/* What the name `a` means to the objects' methods; NULL is None. */
void set_first_list(void *list);

#endif
