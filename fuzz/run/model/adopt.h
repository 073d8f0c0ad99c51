/* Where the outcome is the subject's business, the model takes it over. */
#ifndef LISTFUZZ_ADOPT_H
#define LISTFUZZ_ADOPT_H

#include "run/model/frame.h"

/* What every list within reach now holds. */
void lf_adopt_everything(void);
/* The same, in the middle of that step's call. lf_undo_adoption puts the step's own list back as it
 * was before the call, so that the call can still be predicted. */
void lf_adopt_mid_call(lf_frame *frame);
void lf_undo_adoption(lf_frame *frame);
/* The order of the list's items, which must be the same ones. */
void lf_adopt_permutation(lf_list *list);
/* The step's lists must hold only blanks, and elements that were in them or were its operands. */
void lf_adopt_rearrangement(const lf_frame *frame);
/* Whether the iterator still holds its list. */
void lf_sync_iterator(lf_iterator *iterator);

/* A callee may put anything in a list, and may free what the ledger would not hear of. Returns
 * whether the slot holds a sound object, which gets an id unless it is `known` by one. */
bool lf_adopt_object(const void *slot, bool known, lf_id *id);

#endif
