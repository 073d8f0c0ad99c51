/* The ops that make lists from nothing, and end them. */
#include "run/model/edit.h"
#include "run/model/view.h"
#include "run/ops/calls.h"
#include "run/ops/limits.h"

static lf_admission admit_new(lf_frame *frame) {
    return lf_tested->create_sized ? lf_admit_new_length(frame, 0)
                                   : lf_admit_fresh(frame, 0, frame->call.numbers[0].value);
}

static int call_new(lf_frame *frame, const lf_given *given) {
    (void)given;
    /* A list made on first use comes from `create`, so that both kinds of list get used. */
    if (lf_tested->create_sized != NULL && !frame->call.implied) {
        const int status =
            lf_tested->create_sized(lf_running.width, frame->call.numbers[0].value, &frame->handle);
        if (lf_after_making(frame, status) == LF_OK && frame->refusal == LF_OK) {
            lf_fill_slots(frame, frame->made, 0, true);
        }
        return status;
    }
    frame->handle = lf_tested->create(lf_running.width);
    if (frame->handle == NULL) {
        return LF_NO_MEMORY;
    }
    const int status = lf_append_fresh(frame, frame->handle);
    if (status != LF_OK) {
        void *unfinished = frame->handle;
        frame->handle = NULL;
        lf_tested->destroy(unfinished);
    }
    return lf_after_making(frame, status);
}

static lf_outcome predict_new(lf_frame *frame) {
    lf_append_ids(frame->made, frame->fresh, frame->call.fresh_count);
    return LF_DONE;
}

LF_RECORD(new, admit_new, call_new, predict_new);

static int call_free(lf_frame *frame, const lf_given *given) {
    (void)given;
    const lf_list *list = lf_model.named[frame->call.target];
    lf_model.named[frame->call.target] = NULL;
    lf_release_list(list);
    return LF_OK;
}

LF_RECORD(free, lf_admit_if_live, call_free, lf_predict_no_change);

static int call_collect(lf_frame *frame, const lf_given *given) {
    (void)frame;
    (void)given;
    lf_tested->collect();
    return LF_OK;
}

static lf_outcome predict_collect(lf_frame *frame) {
    (void)frame;
    lf_model_collect();
    return LF_DONE;
}

LF_RECORD(collect, lf_admit_always, call_collect, predict_collect);

static lf_admission admit_many_lists(lf_frame *frame) {
    return lf_admit_lists(frame, frame->call.numbers[0].value);
}

/* It keeps the model in step as it goes, so nothing is left to predict. */
static int call_nest(lf_frame *frame, const lf_given *given) {
    (void)given;
    for (lf_index i = 0; i < frame->call.numbers[0].value; i++) {
        lf_list *inner = frame->list;
        void *outer = lf_tested->create(lf_running.width);
        if (outer == NULL || lf_tested->append(outer, lf_image(inner->id)) != LF_OK) {
            return LF_NO_MEMORY;
        }
        frame->list = lf_model.named[frame->call.list] = lf_model_add_list(outer);
        frame->call.made_id = frame->list->id;
        lf_append_ids(frame->list, &inner->id, lf_longest(frame->list) > 0);
        lf_require_owners(inner, false); /* or else what follows would free it */
        lf_release_list(inner);
    }
    return LF_OK;
}

LF_RECORD(nest, admit_many_lists, call_nest, lf_predict_no_change);

static int call_churn(lf_frame *frame, const lf_given *given) {
    (void)given;
    const lf_index count = frame->call.numbers[0].value;
    void **lists = lf_scratch((size_t)count, sizeof *lists);
    for (lf_index i = 0; i < count; i++) {
        lists[i] = lf_tested->create(lf_running.width);
        if (lists[i] == NULL) {
            return LF_NO_MEMORY;
        }
    }
    for (lf_index i = 0; i < count; i++) {
        lf_tested->destroy(lists[i]);
    }
    return LF_OK;
}

LF_RECORD(churn, admit_many_lists, call_churn, lf_predict_no_change);
