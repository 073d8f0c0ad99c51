/* Hands lists to the callables that catalogue.py finds. */
#ifndef LISTFUZZ_CPYTHON_CALLS_H
#define LISTFUZZ_CPYTHON_CALLS_H

#include "run/model/callee.h"

extern const lf_calls python_calls;

/* As the subject starts, and after each program. */
void start_calls(void);
void end_program(void);

#endif
