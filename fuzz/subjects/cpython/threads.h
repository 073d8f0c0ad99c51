/* What a free-threaded interpreter needs for a second thread. */
#ifndef LISTFUZZ_CPYTHON_THREADS_H
#define LISTFUZZ_CPYTHON_THREADS_H

#include "interpreter.h"

#include "program/trace.h"

void start_threads(void);

/* These four are for lf_nature. */
bool is_never_atomic(const lf_call *call);
uint32_t count_owners(const void *object);
void run_attached(void (*work)(void));
void run_detached(void (*wait)(void));

#endif
