/* What the ops share in deciding whether a call may be made. */
#ifndef LISTFUZZ_LIMITS_H
#define LISTFUZZ_LIMITS_H

#include "run/ops/record.h"

/* For an op that can be called in any state, and makes no list longer. */
lf_admission lf_admit_always(lf_frame *frame);
/* For an op on a list or an iterator that it does not make: that must be live. */
lf_admission lf_admit_if_live(lf_frame *frame);

/* For a call that adds `added` items to a list of `length`, or takes them away if negative. */
lf_admission lf_admit_growth(lf_frame *frame, lf_index length, lf_index added);
/* The same, where the subject is told the size and so can be given one that must fail. */
lf_admission lf_admit_size(lf_frame *frame, lf_index length, lf_index added);
/* The same, where the items are `count` fresh elements. */
lf_admission lf_admit_fresh(lf_frame *frame, lf_index length, lf_index count);
/* For a call whose first number is the new length of a list of `length`. */
lf_admission lf_admit_new_length(lf_frame *frame, lf_index length);
/* For a call whose `number`, from 0, is an index that is valid from 0 to `last`. Sets the range,
 * and the refusal that the op's rule asks for. Under LF_NEVER_NEGATIVE it also rewrites the number.
 */
lf_admission lf_admit_index(lf_frame *frame, size_t number, lf_index last);
/* For numbers that pick slots to take items from: the first wraps around, as an item's does, and
 * the count, unless it is NULL, stops at the end. False if the list has no slot. */
bool lf_wrap_slots(lf_bound *first, lf_bound *count, lf_index length);
/* Whether the ledger has room for `count` more objects. */
lf_admission lf_admit_objects(const lf_frame *frame, lf_index count);
/* The same for lists. */
lf_admission lf_admit_lists(lf_frame *frame, lf_index count);

/* How many items all lists together may hold by now. */
lf_index lf_item_limit(void);
/* Whether the step, in a callback, could enlarge the tree of lists that an open step is walking.
 * lf_admit_growth asks this; an op that stores an item and adds no slot must ask it too. */
bool lf_would_widen_a_walk(const lf_frame *frame);
/* What a size means to the subject. Negative if it has no meaning. */
lf_index lf_size_meant(lf_index size);
/* Stops at PTRDIFF_MAX. */
lf_index lf_saturated_sum(lf_index left, lf_index right);

#endif
