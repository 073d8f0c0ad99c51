/* What the ops share in calling the adapter. Each returns the call's status. */
#ifndef LISTFUZZ_CALLS_H
#define LISTFUZZ_CALLS_H

#include "run/ops/record.h"

/* After a call that stores the step's item, which the subject may have taken over. */
int lf_after_storing(lf_frame *frame, int status);
/* After a call that makes a list, into the frame's `handle`. */
int lf_after_making(lf_frame *frame, int status);
/* In place of the call of any op that has a statement. */
int lf_call_as_statement(lf_frame *frame, const lf_given *given);
/* Just before a call that has one `on` line: returns whether that is for a collection, and has then
 * seen to one. Beside another line, it would start inside that one's actions. */
bool lf_plant_finaliser(lf_frame *frame);
/* Appends the step's fresh elements one by one, until a call fails. */
int lf_append_fresh(lf_frame *frame, void *list);
lf_outcome lf_predict_fresh_appended(lf_frame *frame);
/* Inserts them all with one call of `insert_many`. */
int lf_insert_fresh(lf_frame *frame, void *list, lf_index index);
/* Calls an op of the adapter's own, and gives it those unless the operands have an item. */
int lf_call_with_fresh(lf_frame *frame, const lf_own_op *op, void *list, lf_operands operands);
/* Where that slot of the step's list lies. */
const void *lf_own_slot(const lf_frame *frame, lf_index index);
/* Checks the slots from `first` on, which the call has just added, and fills them with those. */
void lf_fill_slots(lf_frame *frame, lf_list *list, lf_index first, bool zeroed);

static inline lf_slice lf_slice_of(const lf_frame *frame) {
    const lf_bound *bounds = lf_bounds_of(&frame->call);
    return (lf_slice){bounds[0], bounds[1], bounds[2]};
}

#endif
