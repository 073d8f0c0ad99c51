/* The ops that take fresh elements from a generator of ours, which may give a length hint. */
#include "run/model/edit.h"
#include "run/ops/calls.h"
#include "run/ops/limits.h"

static lf_admission admit_feed(lf_frame *frame) {
    const lf_index length = frame->call.length;
    const lf_index hint = frame->call.numbers[1].value;
    if (hint > 0) {
        frame->wanted = lf_saturated_sum(length, hint);
        const lf_admission admission = lf_admit_size(frame, length, hint);
        frame->refusal = LF_OK; /* a subject may ignore a hint */
        if (admission != LF_ADMITTED) {
            return admission;
        }
    }
    return lf_admit_fresh(frame, length, frame->call.numbers[0].value);
}

static int call_feed(lf_frame *frame, const lf_given *given) {
    (void)frame;
    return lf_tested->feed(given->list);
}

LF_RECORD(feed, admit_feed, call_feed, lf_predict_fresh_appended);

static lf_admission admit_refill(lf_frame *frame) {
    const lf_admission admission = admit_feed(frame);
    frame->call.new_length = frame->call.fresh_count;
    return admission;
}

static int call_refill(lf_frame *frame, const lf_given *given) {
    (void)frame;
    return lf_tested->refill(given->list);
}

static lf_outcome predict_refill(lf_frame *frame) {
    lf_replace_ids(frame->list, frame->fresh, frame->call.fresh_count);
    return LF_DONE;
}

LF_RECORD(refill, admit_refill, call_refill, predict_refill);
