/* The ops that put items in, at the end or at an index. */
#include "run/model/edit.h"
#include "run/ops/calls.h"
#include "run/ops/limits.h"

static lf_admission admit_append(lf_frame *frame) {
    return lf_admit_growth(frame, frame->call.length, 1);
}

static int call_append(lf_frame *frame, const lf_given *given) {
    return lf_after_storing(frame, lf_tested->append(given->list, given->item));
}

static lf_outcome predict_append(lf_frame *frame) {
    lf_append_ids(frame->list, &frame->call.item_id, 1);
    return LF_DONE;
}

static bool check_amortised(const lf_frame *frame, lf_index capacity, lf_violation *violation) {
    return !lf_tested->amortised || frame->faults.fired || frame->faults.refused ||
           lf_check_growth_is_amortised(frame->before.capacity, capacity, violation);
}

LF_RECORD(append, admit_append, call_append, predict_append, .check_capacity = check_amortised);

static lf_admission admit_grow(lf_frame *frame) {
    const lf_bound step = frame->call.numbers[1];
    frame->call.value_step =
        (uint16_t)((step.given ? step.value % LF_GROW_MODULUS : 1) + LF_GROW_MODULUS);
    return lf_admit_fresh(frame, frame->call.length, frame->call.numbers[0].value);
}

static int call_grow(lf_frame *frame, const lf_given *given) {
    return lf_append_fresh(frame, given->list);
}

LF_RECORD(grow, admit_grow, call_grow, lf_predict_fresh_appended);

static lf_admission admit_insertion(lf_frame *frame, lf_index count) {
    const lf_admission admission = lf_admit_index(frame, 0, frame->call.length);
    const lf_index length = frame->call.length;
    const bool pads = frame->refusal == LF_OK && frame->range.start > length;
    return admission != LF_ADMITTED
               ? admission
               : lf_admit_growth(frame, pads ? frame->range.start : length, count);
}

static lf_outcome predict_insertion(const lf_frame *frame, const lf_id *ids, lf_index count) {
    lf_pad(frame->list, frame->range.start);
    lf_model_splice(frame->list, frame->range.start, 0, ids, count);
    return LF_DONE;
}

static lf_admission admit_insert(lf_frame *frame) {
    if (frame->call.length >= lf_longest(frame->list)) {
        frame->refusal = LF_OUT_OF_RANGE;
        if (frame->rule->out_of_range == LF_FORBIDDEN) {
            return LF_NOT_APPLICABLE;
        }
    }
    return admit_insertion(frame, 1);
}

static int call_insert(lf_frame *frame, const lf_given *given) {
    return lf_after_storing(
        frame, lf_tested->insert(given->list, frame->call.numbers[0].value, given->item));
}

static lf_outcome predict_insert(lf_frame *frame) {
    return predict_insertion(frame, &frame->call.item_id, 1);
}

LF_RECORD(insert, admit_insert, call_insert, predict_insert);

static lf_admission admit_insert_many(lf_frame *frame) {
    const lf_index count = frame->call.fresh_count = frame->call.numbers[1].value;
    return count < 0 ? LF_NOT_APPLICABLE : admit_insertion(frame, count);
}

static int call_insert_many(lf_frame *frame, const lf_given *given) {
    return lf_insert_fresh(frame, given->list, frame->call.numbers[0].value);
}

static lf_outcome predict_insert_many(lf_frame *frame) {
    return predict_insertion(frame, frame->fresh, frame->call.fresh_count);
}

LF_RECORD(insert_many, admit_insert_many, call_insert_many, predict_insert_many);

static lf_admission admit_append_own(lf_frame *frame) {
    return lf_wrap_slots(&frame->call.numbers[0], NULL, frame->call.length) ? admit_append(frame)
                                                                            : LF_NOT_APPLICABLE;
}

static int call_append_own(lf_frame *frame, const lf_given *given) {
    return lf_tested->append(given->list, lf_own_slot(frame, frame->call.numbers[0].value));
}

static lf_outcome predict_append_own(lf_frame *frame) {
    const lf_id id = frame->list->ids[frame->call.numbers[0].value];
    lf_append_ids(frame->list, &id, 1);
    return LF_DONE;
}

LF_RECORD(append_own, admit_append_own, call_append_own, predict_append_own);

static lf_admission admit_insert_own(lf_frame *frame) {
    return lf_wrap_slots(&frame->call.numbers[1], NULL, frame->call.length) ? admit_insert(frame)
                                                                            : LF_NOT_APPLICABLE;
}

static int call_insert_own(lf_frame *frame, const lf_given *given) {
    const lf_bound *numbers = frame->call.numbers;
    return lf_tested->insert(given->list, numbers[0].value, lf_own_slot(frame, numbers[1].value));
}

static lf_outcome predict_insert_own(lf_frame *frame) {
    const lf_id id = frame->list->ids[frame->call.numbers[1].value];
    return predict_insertion(frame, &id, 1);
}

LF_RECORD(insert_own, admit_insert_own, call_insert_own, predict_insert_own);

static lf_admission admit_insert_many_own(lf_frame *frame) {
    lf_bound *numbers = frame->call.numbers;
    return lf_wrap_slots(&numbers[1], &numbers[2], frame->call.length)
               ? admit_insertion(frame, numbers[2].value)
               : LF_NOT_APPLICABLE;
}

static int call_insert_many_own(lf_frame *frame, const lf_given *given) {
    const lf_bound *numbers = frame->call.numbers;
    return lf_tested->insert_many(given->list, numbers[0].value,
                                  lf_own_slot(frame, numbers[1].value), numbers[2].value);
}

static lf_outcome predict_insert_many_own(lf_frame *frame) {
    const lf_range own = {frame->call.numbers[1].value, 1, frame->call.numbers[2].value};
    return predict_insertion(frame, lf_gather(frame->list, own), own.count);
}

LF_RECORD(insert_many_own, admit_insert_many_own, call_insert_many_own, predict_insert_many_own);
