/* The ops that read, replace or take out the items at an index. */
#include "run/model/edit.h"
#include "run/ops/calls.h"
#include "run/ops/limits.h"

static lf_admission admit_item(lf_frame *frame) {
    return lf_admit_index(frame, 0, frame->call.length - 1);
}

static lf_admission admit_removal(lf_frame *frame) {
    frame->call.new_length -= frame->call.length > 0;
    return admit_item(frame);
}

static int call_get(lf_frame *frame, const lf_given *given) {
    return lf_tested->get(given->list, frame->call.numbers[0].value, frame->out);
}

static lf_outcome predict_get(lf_frame *frame) {
    return (lf_outcome){.item = frame->list->ids[frame->range.start]};
}

LF_RECORD(get, admit_item, call_get, predict_get);

static lf_admission admit_set(lf_frame *frame) {
    return lf_would_widen_a_walk(frame) ? LF_NOT_APPLICABLE : admit_item(frame);
}

static int call_set(lf_frame *frame, const lf_given *given) {
    return lf_after_storing(frame,
                            lf_tested->set(given->list, frame->call.numbers[0].value, given->item));
}

static lf_outcome predict_replacement(const lf_frame *frame, lf_id id) {
    lf_pad(frame->list, frame->range.start + 1);
    lf_model_splice(frame->list, frame->range.start, 1, &id, 1);
    return LF_DONE;
}

static lf_outcome predict_set(lf_frame *frame) {
    return predict_replacement(frame, frame->call.item_id);
}

LF_RECORD(set, admit_set, call_set, predict_set);

static lf_admission admit_set_own(lf_frame *frame) {
    return lf_wrap_slots(&frame->call.numbers[1], NULL, frame->call.length) ? admit_set(frame)
                                                                            : LF_NOT_APPLICABLE;
}

static int call_set_own(lf_frame *frame, const lf_given *given) {
    const lf_bound *numbers = frame->call.numbers;
    return lf_tested->set(given->list, numbers[0].value, lf_own_slot(frame, numbers[1].value));
}

static lf_outcome predict_set_own(lf_frame *frame) {
    return predict_replacement(frame, frame->list->ids[frame->call.numbers[1].value]);
}

LF_RECORD(set_own, admit_set_own, call_set_own, predict_set_own);

static lf_admission admit_pop(lf_frame *frame) {
    if (frame->call.numbers[0].given) {
        return admit_removal(frame);
    }
    frame->range = (lf_range){frame->call.length - 1, 1, 1};
    if (frame->call.length > 0) {
        frame->call.new_length--;
        return LF_ADMITTED;
    }
    frame->refusal = LF_OUT_OF_RANGE;
    const bool has_no_way_to_ask = !lf_tested->pop && lf_tested->negatives == LF_NEVER_NEGATIVE;
    return frame->rule->out_of_range == LF_FORBIDDEN || has_no_way_to_ask ? LF_NOT_APPLICABLE
                                                                          : LF_ADMITTED;
}

static int call_pop(lf_frame *frame, const lf_given *given) {
    const lf_bound index = frame->call.numbers[0];
    if (!index.given && lf_tested->pop != NULL) {
        return lf_tested->pop(given->list, frame->out);
    }
    const lf_index last = lf_tested->negatives == LF_FROM_END ? -1 : frame->range.start;
    return lf_tested->pop_at(given->list, index.given ? index.value : last, frame->out);
}

static lf_outcome predict_pop(lf_frame *frame) {
    const lf_outcome outcome = predict_get(frame);
    lf_erase_ids(frame->list, frame->range.start, 1);
    return outcome;
}

LF_RECORD(pop, admit_pop, call_pop, predict_pop);

static int call_erase(lf_frame *frame, const lf_given *given) {
    return lf_tested->erase(given->list, frame->call.numbers[0].value);
}

static lf_outcome predict_erase(lf_frame *frame) {
    lf_erase_ids(frame->list, frame->range.start, frame->range.count);
    return LF_DONE;
}

LF_RECORD(erase, admit_removal, call_erase, predict_erase);

static lf_admission admit_erase_range(lf_frame *frame) {
    const lf_index count = lf_size_meant(frame->call.numbers[1].value);
    if (count < 0 || lf_admit_index(frame, 0, frame->call.length) != LF_ADMITTED) {
        return LF_NOT_APPLICABLE;
    }
    const lf_index available =
        frame->refusal == LF_OK ? frame->call.length - frame->range.start : 0;
    frame->range.count = count < available ? count : available;
    frame->call.new_length -= frame->range.count;
    if (count > available && frame->rule->out_of_range != LF_CLAMPED) {
        frame->refusal = LF_OUT_OF_RANGE;
        return frame->rule->out_of_range == LF_FORBIDDEN ? LF_NOT_APPLICABLE : LF_ADMITTED;
    }
    return LF_ADMITTED;
}

static int call_erase_range(lf_frame *frame, const lf_given *given) {
    const lf_bound *numbers = frame->call.numbers;
    return lf_tested->erase_range(given->list, numbers[0].value, numbers[1].value);
}

LF_RECORD(erase_range, admit_erase_range, call_erase_range, predict_erase);

static int call_swap_remove(lf_frame *frame, const lf_given *given) {
    return lf_tested->swap_remove(given->list, frame->call.numbers[0].value);
}

static lf_outcome predict_swap_remove(lf_frame *frame) {
    lf_list *list = frame->list;
    const lf_id last = list->ids[list->length - 1];
    lf_model_splice(list, frame->range.start, 1, &last, 1);
    lf_erase_ids(list, list->length - 1, 1);
    return LF_DONE;
}

LF_RECORD(swap_remove, admit_removal, call_swap_remove, predict_swap_remove);
