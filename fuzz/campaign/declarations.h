/* Tries what an adapter declares and its fields alone cannot show to be wrong. */
#ifndef LISTFUZZ_DECLARATIONS_H
#define LISTFUZZ_DECLARATIONS_H

#include "campaign/trial.h"

/* Returns NULL, or which declaration cannot hold. A defect on the way is left to the search. */
const char *lf_try_declarations(lf_trial *trial);

#endif
