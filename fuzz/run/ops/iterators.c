/* The ops on the subject's own iterators, and on exports of its buffer, which share their names. */
#include "run/model/adopt.h"
#include "run/model/edit.h"
#include "run/model/stop.h"
#include "run/ops/limits.h"

/* Puts another iterator, or none, under the name. */
static void rebind(lf_iterator *name, lf_iterator replacement) {
    const lf_iterator old = *name;
    *name = replacement;
    if (old.list != NULL) {
        lf_model_unhold(old.list->id);
    }
    if (old.handle != NULL) {
        lf_tested->drop(old.handle);
    }
}

static int call_iterate(lf_frame *frame, const lf_given *given) {
    return lf_tested->iterate(given->list, frame->call.choice, &frame->handle);
}

static void bind_iterator(lf_frame *frame) {
    const bool backward = frame->call.choice;
    if (frame->call.status == LF_OK) {
        if (frame->handle == NULL) {
            lf_adapter_mistake("`iterate` returned LF_OK and left `iterator` NULL");
        }
        lf_model_hold(frame->list->id);
        lf_model.notes_edits = lf_tested_abilities.ends_iterators;
        rebind(lf_iterator_of(frame),
               (lf_iterator){.handle = frame->handle,
                             .list = frame->list,
                             .next = backward ? frame->call.length - 1 : 0,
                             .backward = backward,
                             .is_export = lf_op_is(frame->call.op, LF_EXPORTS)});
    }
}

LF_RECORD(iterate, lf_admit_always, call_iterate, lf_predict_no_change, .settle = bind_iterator);

static int call_export(lf_frame *frame, const lf_given *given) {
    return lf_tested_abilities.nature.export_buffer(given->list, &frame->handle);
}

LF_RECORD(export, lf_admit_always, call_export, lf_predict_no_change, .settle = bind_iterator);

/* While a step changes its list, there is no telling whether it is valid yet or still. */
static bool can_advance(const lf_frame *frame) {
    const lf_iterator *iterator = lf_iterator_of(frame);
    for (; frame != NULL && iterator->list != NULL; frame = frame->outer) {
        if (lf_may_change(frame, iterator->list) && frame->rule->iterators != LF_KEEPS_INDEX) {
            return false;
        }
    }
    return !iterator->is_export && !iterator->is_invalid;
}

static lf_admission admit_next(lf_frame *frame) {
    return can_advance(frame) ? lf_admit_if_live(frame) : LF_NOT_APPLICABLE;
}

static int call_next(lf_frame *frame, const lf_given *given) {
    (void)given;
    return lf_tested->next(lf_iterator_of(frame)->handle, frame->out);
}

static lf_outcome predict_next(lf_frame *frame) {
    lf_iterator *iterator = lf_iterator_of(frame);
    iterator->exhausted =
        iterator->exhausted || iterator->next < 0 || iterator->next >= iterator->list->length;
    if (iterator->exhausted) {
        return (lf_outcome){.status = LF_EXHAUSTED};
    }
    const lf_id id = iterator->list->ids[iterator->next];
    iterator->next += iterator->backward ? -1 : 1;
    return (lf_outcome){.item = id};
}

/* An exhausted iterator may let go of its list, which is the only way that it causes a callback. */
static void note_exhaustion(lf_frame *frame) {
    lf_iterator *iterator = lf_iterator_of(frame);
    iterator->exhausted |= lf_outcome_is_open(frame);
    if (iterator->exhausted) {
        iterator->is_invalid |= lf_tested->holds_list == NULL;
        lf_sync_iterator(iterator);
    }
}

LF_RECORD(next, admit_next, call_next, predict_next, .settle = note_exhaustion);

static void drop_iterator(lf_frame *frame) {
    rebind(lf_iterator_of(frame), (lf_iterator){0});
}

static int call_drop(lf_frame *frame, const lf_given *given) {
    (void)given;
    drop_iterator(frame);
    return LF_OK;
}

LF_RECORD(drop, lf_admit_if_live, call_drop, lf_predict_no_change);

static lf_admission admit_drain(lf_frame *frame) {
    const lf_iterator *iterator = lf_iterator_of(frame);
    if (iterator->handle == NULL || iterator->exhausted || !can_advance(frame)) {
        return admit_next(frame);
    }
    if (iterator->list == frame->list && !iterator->backward) {
        return LF_NOT_APPLICABLE; /* it would never end */
    }
    const bool within = iterator->next >= 0 && iterator->next < iterator->list->length;
    const lf_index left =
        iterator->backward ? iterator->next + 1 : iterator->list->length - iterator->next;
    frame->range = (lf_range){iterator->next, iterator->backward ? -1 : 1, within ? left : 0};
    return lf_admit_growth(frame, frame->call.length, frame->range.count);
}

static int call_drain(lf_frame *frame, const lf_given *given) {
    return lf_tested->drain(given->list, lf_iterator_of(frame)->handle);
}

static lf_outcome predict_drain(lf_frame *frame) {
    lf_append_range(frame->list, lf_iterator_of(frame)->list, frame->range);
    return LF_DONE;
}

LF_RECORD(drain, admit_drain, call_drain, predict_drain, .settle = drop_iterator);
