/* The ops that take items from one list to another. Each adds before it erases, so that no item is
 * without an owner on the way. */
#include "run/model/edit.h"
#include "run/ops/limits.h"

static lf_admission admit_move(lf_frame *frame) {
    return frame->source != frame->list
               ? lf_admit_growth(frame, frame->call.length, frame->source->length)
               : LF_NOT_APPLICABLE;
}

static int call_move(lf_frame *frame, const lf_given *given) {
    (void)frame;
    return lf_tested->move(given->list, given->source);
}

static lf_outcome predict_move(lf_frame *frame) {
    lf_append_ids(frame->list, frame->source->ids, frame->source->length);
    lf_replace_ids(frame->source, NULL, 0);
    return LF_DONE;
}

LF_RECORD(move, admit_move, call_move, predict_move);

static lf_admission admit_splice(lf_frame *frame) {
    lf_bound *numbers = frame->call.numbers;
    if (!lf_wrap_slots(&numbers[1], &numbers[2], frame->source->length)) {
        numbers[1].value = numbers[2].value = 0;
    }
    if (lf_admit_index(frame, 0, frame->call.length) != LF_ADMITTED) {
        return LF_NOT_APPLICABLE;
    }
    const lf_index into_range = frame->range.start - numbers[1].value;
    if (frame->source == frame->list) {
        return into_range >= 0 && into_range < numbers[2].value ? LF_NOT_APPLICABLE : LF_ADMITTED;
    }
    return lf_admit_growth(frame, frame->call.length, numbers[2].value);
}

static int call_splice(lf_frame *frame, const lf_given *given) {
    const lf_bound *numbers = frame->call.numbers;
    return lf_tested->splice(given->list, given->source, numbers[0].value, numbers[1].value,
                             numbers[2].value);
}

static lf_outcome predict_splice(lf_frame *frame) {
    const lf_range moved = {frame->call.numbers[1].value, 1, frame->call.numbers[2].value};
    const bool shifts = frame->source == frame->list && frame->range.start <= moved.start;
    lf_model_splice(frame->list, frame->range.start, 0, lf_gather(frame->source, moved),
                    moved.count);
    lf_erase_ids(frame->source, moved.start + (shifts ? moved.count : 0), moved.count);
    return LF_DONE;
}

LF_RECORD(splice, admit_splice, call_splice, predict_splice);

static lf_admission admit_swap(lf_frame *frame) {
    frame->call.new_length = frame->source->length;
    return lf_would_widen_a_walk(frame) ? LF_NOT_APPLICABLE : LF_ADMITTED;
}

static int call_swap(lf_frame *frame, const lf_given *given) {
    (void)frame;
    return lf_tested->swap(given->list, given->source);
}

static lf_outcome predict_swap(lf_frame *frame) {
    lf_list *list = frame->list;
    const lf_index length = list->length;
    if (frame->source != list) {
        lf_append_ids(list, frame->source->ids, frame->source->length);
        lf_replace_ids(frame->source, list->ids, length);
        lf_erase_ids(list, 0, length);
    }
    return LF_DONE;
}

LF_RECORD(swap, admit_swap, call_swap, predict_swap);
