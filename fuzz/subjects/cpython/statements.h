/* Runs steps as the Python that their scripts have. Both functions are for lf_nature, where they
 * are explained. */
#ifndef LISTFUZZ_CPYTHON_STATEMENTS_H
#define LISTFUZZ_CPYTHON_STATEMENTS_H

#include <stdint.h>

int run_statement(void *list, void *source, const void *item);
void collect_soon(uint32_t ordinal);

#endif
