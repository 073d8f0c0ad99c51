/* Brings the interpreter's allocations to the harness. */
#ifndef LISTFUZZ_CPYTHON_MEMORY_H
#define LISTFUZZ_CPYTHON_MEMORY_H

#include "interpreter.h"

#include "checks.h"

void wrap_allocators(void);

/* While objects are tracked, one that is freed is overwritten and held back, so that any use of it
 * goes wrong, and in the same way every time. Starting again forgets the last lot. */
void start_tracking(bool is_wanted);
void stop_tracking(void);
/* Marks a tracked object as one that the harness made, and returns it. */
PyObject *as_operand(PyObject *object);
bool is_operand(const PyObject *object);
/* 0 for one that is freed, and PTRDIFF_MAX for one that is not known. */
size_t size_of_block(const void *start);
/* These four are for lf_calls, where they are explained. */
bool is_sound(void *handle);
bool check_freed(lf_violation *violation);
bool has_survivors(void);
bool is_cached(void);

#endif
