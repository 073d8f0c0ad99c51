/* Older interpreters' lists print and compare items that they have only borrowed. The list's own
 * ops find that, and so do calls of its own methods. Under a shield it cannot show, so that it is
 * not charged to each of the hundreds of callables that print or compare a list. */
#ifndef LISTFUZZ_CPYTHON_SHIELD_H
#define LISTFUZZ_CPYTHON_SHIELD_H

#include "interpreter.h"

void start_shield(void);
/* For a call, unless that is of such a method; or with NULL, for the use of a result. */
void raise_shield(PyObject *callable);
void lower_shield(void);
/* Before a callback that may act: keeps the items of the lists that are being printed or compared
 * alive until that is over. */
void hold_walked_items(void);

#endif
