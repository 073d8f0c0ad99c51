/* Runs a `join`: the steps of the two threads above it, at once. */
#ifndef LISTFUZZ_THREADS_H
#define LISTFUZZ_THREADS_H

#include "run/modifiers.h"

void lf_run_join(uint32_t index, lf_modifiers modifiers);

#endif
