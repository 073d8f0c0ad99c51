#include "run/records.h"

#include "program/own_ops.h"
#include "run/model/edit.h"

const lf_op_record *const lf_built_in_records[LF_FIRST_OWN_OP] = {
#define OP(constant, name, ...) [LF_OP_##constant] = &lf_record_of_##name,
#define MODIFIER(...)
#include "program/ops.def"
};

lf_admission lf_admit_by_lengths(lf_frame *frame) {
    const lf_op op = frame->call.op;
    lf_call *call = &frame->call;
    lf_admission admission = LF_ADMITTED;
    /* Those that walk the items can always be called, and would look at some that are not there. */
    if (lf_is_own_op(op) || !lf_op_walks_items(op)) {
        admission = lf_record_for(op)->admit(frame);
    } else {
        call->new_length -= lf_op_is(op, LF_REMOVES);
    }
    if (admission != LF_ADMITTED || frame->refusal != LF_OK) {
        return admission;
    }
    if (lf_op_is(op, LF_CHANGES_SOURCE)) {
        frame->source->length -=
            lf_is_own_op(op) ? frame->source->length : call->new_length - call->length;
    }
    const bool is_unknown =
        lf_is_own_op(op) && (!lf_effect_of(op)->is_stated || frame->made != NULL);
    if (is_unknown && frame->list != NULL && !lf_op_is(op, LF_ONLY_READS)) {
        frame->list->length = 0;
    }
    if (!is_unknown && lf_op_is(op, LF_ADDS | LF_REMOVES | LF_MAY_PAD | LF_MAKES_LIST)) {
        lf_list *changed = lf_result_list(frame);
        changed->length = lf_clamp(call->new_length, 0, lf_longest(changed));
    }
    return LF_ADMITTED;
}
