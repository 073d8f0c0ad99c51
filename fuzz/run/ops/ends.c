/* The ops at the front of a list, and the one that carries items from one end to the other. */
#include "run/model/edit.h"
#include "run/ops/calls.h"
#include "run/ops/limits.h"

static lf_admission admit_prepend(lf_frame *frame) {
    return lf_admit_growth(frame, frame->call.length, 1);
}

static int call_prepend(lf_frame *frame, const lf_given *given) {
    return lf_after_storing(frame, lf_tested->prepend(given->list, given->item));
}

static lf_outcome predict_prepend(lf_frame *frame) {
    lf_list *list = frame->list;
    lf_model_splice(list, 0, 0, &frame->call.item_id, 1);
    if (list->length > lf_longest(list)) {
        lf_erase_ids(list, list->length - 1, 1);
    }
    return LF_DONE;
}

LF_RECORD(prepend, admit_prepend, call_prepend, predict_prepend);

static lf_admission admit_shift(lf_frame *frame) {
    if (frame->call.length > 0) {
        frame->call.new_length--;
        return LF_ADMITTED;
    }
    frame->refusal = LF_OUT_OF_RANGE;
    return frame->rule->out_of_range == LF_FORBIDDEN ? LF_NOT_APPLICABLE : LF_ADMITTED;
}

static int call_shift(lf_frame *frame, const lf_given *given) {
    return lf_tested->shift(given->list, frame->out);
}

static lf_outcome predict_shift(lf_frame *frame) {
    const lf_outcome outcome = {.item = frame->list->ids[0]};
    lf_erase_ids(frame->list, 0, 1);
    return outcome;
}

LF_RECORD(shift, admit_shift, call_shift, predict_shift);

static lf_admission admit_rotate(lf_frame *frame) {
    return frame->call.numbers[0].value < 0 && lf_tested->negatives != LF_FROM_END
               ? LF_NOT_APPLICABLE
               : LF_ADMITTED;
}

static int call_rotate(lf_frame *frame, const lf_given *given) {
    return lf_tested->rotate(given->list, frame->call.numbers[0].value);
}

static lf_outcome predict_rotate(lf_frame *frame) {
    lf_list *list = frame->list;
    const lf_index length = list->length;
    lf_id *ids = lf_scratch((size_t)length, sizeof *ids);
    lf_index to = length > 0 ? (frame->call.numbers[0].value % length + length) % length : 0;
    for (lf_index from = 0; from < length; from++) {
        ids[to] = list->ids[from];
        to = to + 1 < length ? to + 1 : 0;
    }
    lf_replace_ids(list, ids, length);
    return LF_DONE;
}

LF_RECORD(rotate, admit_rotate, call_rotate, predict_rotate);
