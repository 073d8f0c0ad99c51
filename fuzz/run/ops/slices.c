/* The ops on list[start:stop:step]. */
#include "run/model/edit.h"
#include "run/ops/calls.h"
#include "run/ops/limits.h"

static void choose_slots(lf_frame *frame) {
    if (!lf_slice_range(lf_bounds_of(&frame->call), frame->call.length, &frame->range)) {
        frame->refusal = LF_BAD_VALUE;
    }
}

static lf_admission admit_slice(lf_frame *frame) {
    choose_slots(frame);
    return lf_admit_growth(frame, 0, frame->range.count);
}

static int call_slice(lf_frame *frame, const lf_given *given) {
    const lf_slice slice = lf_slice_of(frame);
    return lf_after_making(frame, lf_tested->slice(given->list, &slice, &frame->handle));
}

static lf_outcome predict_slice(lf_frame *frame) {
    lf_append_range(frame->made, frame->list, frame->range);
    return LF_DONE;
}

LF_RECORD(slice, admit_slice, call_slice, predict_slice);

static lf_admission admit_delete(lf_frame *frame) {
    choose_slots(frame);
    return lf_admit_growth(frame, frame->call.length, -frame->range.count);
}

static int call_delete(lf_frame *frame, const lf_given *given) {
    const lf_slice slice = lf_slice_of(frame);
    return lf_tested->delete_slice(given->list, &slice);
}

static lf_outcome predict_delete(lf_frame *frame) {
    enum { DELETED = LF_MAX_OBJECTS };
    lf_list *list = frame->list;
    lf_id *ids = lf_gather(list, lf_whole(list));
    for (lf_index i = 0; i < frame->range.count; i++) {
        ids[frame->range.start + i * frame->range.step] = DELETED;
    }
    lf_index kept = 0;
    for (lf_index i = 0; i < list->length; i++) {
        if (ids[i] != DELETED) {
            ids[kept++] = ids[i];
        }
    }
    lf_replace_ids(list, ids, kept);
    return LF_DONE;
}

LF_RECORD(delete, admit_delete, call_delete, predict_delete);

static lf_admission admit_assignment(lf_frame *frame, lf_index count) {
    choose_slots(frame);
    if (frame->range.step != 1 && count != frame->range.count) {
        frame->refusal = LF_BAD_VALUE;
        /* Arrays of values have always taken an empty source to mean a deletion. */
        frame->vague = count == 0 && lf_holds_values();
    }
    /* The old items and the new may all be there at once. */
    const lf_admission admission = lf_admit_growth(frame, frame->call.length, count);
    frame->call.new_length -= frame->range.count;
    return admission;
}

static lf_outcome predict_assignment(const lf_frame *frame, const lf_id *ids, lf_index count) {
    lf_list *list = frame->list;
    const lf_range range = frame->range;
    if (range.step == 1) {
        lf_model_splice(list, range.start, range.count, ids, count);
        return LF_DONE;
    }
    lf_id *result = lf_gather(list, lf_whole(list));
    for (lf_index i = 0; i < count; i++) {
        result[range.start + i * range.step] = ids[i];
    }
    lf_replace_ids(list, result, list->length);
    return LF_DONE;
}

static lf_admission admit_assign(lf_frame *frame) {
    return admit_assignment(frame, frame->source->length);
}

static int call_assign(lf_frame *frame, const lf_given *given) {
    const lf_slice slice = lf_slice_of(frame);
    return lf_tested->assign(given->list, &slice, given->source);
}

static lf_outcome predict_assign(lf_frame *frame) {
    const lf_list *source = frame->source;
    return predict_assignment(frame, lf_gather(source, lf_whole(source)), source->length);
}

LF_RECORD(assign, admit_assign, call_assign, predict_assign);

static lf_admission admit_assign_feed(lf_frame *frame) {
    const lf_index count = frame->call.fresh_count = frame->call.numbers[0].value;
    return count < 0 ? LF_NOT_APPLICABLE : admit_assignment(frame, count);
}

static int call_assign_feed(lf_frame *frame, const lf_given *given) {
    const lf_slice slice = lf_slice_of(frame);
    return lf_tested->assign_feed(given->list, &slice);
}

static lf_outcome predict_assign_feed(lf_frame *frame) {
    return predict_assignment(frame, frame->fresh, frame->call.fresh_count);
}

LF_RECORD(assign_feed, admit_assign_feed, call_assign_feed, predict_assign_feed);
