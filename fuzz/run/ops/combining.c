/* The ops that copy, join and repeat lists. */
#include "run/model/edit.h"
#include "run/ops/calls.h"
#include "run/ops/limits.h"

#include <stdckdint.h>

/* An index callback or a finaliser may grow the list before it is repeated. */
enum { MAX_ARMED_REPEAT = 8 };

static lf_admission admit_copy(lf_frame *frame) {
    return lf_admit_growth(frame, 0, frame->call.length);
}

static int call_copy(lf_frame *frame, const lf_given *given) {
    return lf_after_making(frame, lf_tested->copy(given->list, &frame->handle));
}

static lf_outcome predict_copy(lf_frame *frame) {
    lf_append_ids(frame->made, frame->list->ids, frame->list->length);
    return LF_DONE;
}

LF_RECORD(copy, admit_copy, call_copy, predict_copy);

static lf_admission admit_extend(lf_frame *frame) {
    return lf_admit_growth(frame, frame->call.length, frame->source->length);
}

static int call_extend(lf_frame *frame, const lf_given *given) {
    (void)frame;
    return lf_tested->extend(given->list, given->source);
}

static lf_outcome predict_extend(lf_frame *frame) {
    lf_append_range(frame->list, frame->source, lf_whole(frame->source));
    return LF_DONE;
}

LF_RECORD(extend, admit_extend, call_extend, predict_extend);

static lf_admission admit_concat(lf_frame *frame) {
    return lf_admit_growth(frame, 0, frame->call.length + frame->source->length);
}

static int call_concat(lf_frame *frame, const lf_given *given) {
    return lf_after_making(frame, lf_tested->concat(given->list, given->source, &frame->handle));
}

static lf_outcome predict_concat(lf_frame *frame) {
    lf_append_ids(frame->made, frame->list->ids, frame->list->length);
    lf_append_ids(frame->made, frame->source->ids, frame->source->length);
    return LF_DONE;
}

LF_RECORD(concat, admit_concat, call_concat, predict_concat);

/* `kept` items of the result are there already. The range's count gets the number of copies. */
static lf_admission admit_repetition(lf_frame *frame, lf_index kept) {
    const lf_index times = lf_size_meant(frame->call.numbers[0].value);
    if (times < 0 && lf_tested->negatives == LF_NEVER_NEGATIVE) {
        return LF_NOT_APPLICABLE;
    }
    const bool may_collect =
        lf_thread.arm_count == 1 && lf_thread.arms[0].callback == LF_ON_COLLECTION;
    if ((frame->call.index_objects || may_collect) && times > MAX_ARMED_REPEAT) {
        frame->absurd = true;
        if (times <= lf_running.absurd_length || lf_tested_abilities.nature.is_linked) {
            return LF_TOO_LARGE;
        }
    }
    frame->range.count = times > 0 && frame->call.length > 0 ? times : 0;
    lf_index total;
    frame->overflows = ckd_mul(&total, frame->call.length, frame->range.count);
    return lf_admit_size(frame, kept, (frame->overflows ? PTRDIFF_MAX : total) - kept);
}

static lf_outcome predict_repetition(lf_frame *frame) {
    const lf_list *list = frame->list;
    const lf_index total = list->length * frame->range.count;
    lf_id *ids = lf_scratch((size_t)total, sizeof *ids);
    for (lf_index i = 0; i < total; i++) {
        ids[i] = i < list->length ? list->ids[i] : ids[i - list->length];
    }
    lf_replace_ids(lf_result_list(frame), ids, total);
    return LF_DONE;
}

static lf_admission admit_repeat(lf_frame *frame) {
    return admit_repetition(frame, 0);
}

static int call_repeat(lf_frame *frame, const lf_given *given) {
    return lf_after_making(
        frame, lf_tested->repeat(given->list, frame->call.numbers[0].value, &frame->handle));
}

LF_RECORD(repeat, admit_repeat, call_repeat, predict_repetition);

static lf_admission admit_multiply(lf_frame *frame) {
    return admit_repetition(frame, frame->call.length);
}

static int call_multiply(lf_frame *frame, const lf_given *given) {
    return lf_tested->multiply(given->list, frame->call.numbers[0].value);
}

LF_RECORD(multiply, admit_multiply, call_multiply, predict_repetition);
