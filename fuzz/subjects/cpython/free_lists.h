/* A tuple, list, dict or float that dies goes on a free list, where it still looks much as it did,
 * and from where the next one comes with no allocation that could fail. */
#ifndef LISTFUZZ_CPYTHON_FREE_LISTS_H
#define LISTFUZZ_CPYTHON_FREE_LISTS_H

#include <stdbool.h>

void start_free_lists(void);
/* While they are bypassed, such an object is really freed. */
void bypass_free_lists(bool is_wanted);

#endif
