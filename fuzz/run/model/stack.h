/* The native functions that are running inside the current step. */
#ifndef LISTFUZZ_STACK_H
#define LISTFUZZ_STACK_H

#include <stddef.h>
#include <stdint.h>

enum { LF_MAX_FRAMES = 48 };

typedef struct lf_stack {
    size_t count;
    uintptr_t functions[LF_MAX_FRAMES]; /* where each starts, the innermost first */
} lf_stack;

/* Takes up to `most` functions, of those that were entered after `base` was put on the stack. It
 * needs no symbols, and works in a signal handler. */
void lf_take_stack(lf_stack *stack, const void *base, size_t most);

#endif
