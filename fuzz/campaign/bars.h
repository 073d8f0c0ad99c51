/* Some failures are no defect but a callable's own way: to wait, to end the process, or to take for
 * ever over a huge number. */
#ifndef LISTFUZZ_BARS_H
#define LISTFUZZ_BARS_H

#include "campaign/state.h"

/* Returns whether a worker's failure is one of those. The search then keeps clear of it. */
bool lf_bar_callable(lf_campaign *campaign, const lf_failure *failure, const lf_program *program);
/* Whether a call that was taken for a hang ends after all. Lists that share their items, or are
 * repeated, take as long as the product of their lengths. */
bool lf_is_only_slow(lf_trial *trial, const lf_failure *failure, const lf_program *program);

#endif
