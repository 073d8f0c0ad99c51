/* A tuple, list, dict or float that dies goes on a free list, where it still looks much as it did.
 * So a callee could go on using it unnoticed. */
#ifndef LISTFUZZ_CPYTHON_FREE_LISTS_H
#define LISTFUZZ_CPYTHON_FREE_LISTS_H

void start_free_lists(void);
/* While they are bypassed, such an object is really freed if it is an operand. A callee's own are
 * not, since no script could show their use. */
void bypass_free_lists(bool is_wanted);

#endif
