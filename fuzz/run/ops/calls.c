#include "run/ops/calls.h"

#include "run/model/edit.h"
#include "run/model/pieces.h"
#include "run/model/stop.h"
#include "run/model/turns.h"
#include "run/model/view.h"

#include <string.h>

int lf_after_storing(lf_frame *frame, int status) {
    if (lf_subject_takes(status) && frame->call.misuse == LF_UNNAMED) {
        frame->holds_item = false;
    }
    return status;
}

int lf_append_fresh(lf_frame *frame, void *list) {
    int status = LF_OK;
    for (lf_index i = 0; i < frame->call.fresh_count && status == LF_OK; i++) {
        lf_options.progress->heartbeat++; /* many slow appends are no hang */
        status = lf_tested->append(list, lf_image(frame->fresh[i]));
        lf_take_turn();
        if (lf_subject_takes(status)) {
            lf_hand_over_fresh(frame);
        }
        if (frame->faults.fired) { /* later appends would bury what the fault did */
            lf_view_buffer(frame->list != NULL ? frame->list : &(lf_list){.handle = list},
                           &(lf_view){0});
        }
    }
    return status;
}

lf_outcome lf_predict_fresh_appended(lf_frame *frame) {
    lf_append_ids(frame->list, frame->fresh, frame->call.fresh_count);
    return LF_DONE;
}

static unsigned char *pack_fresh(const lf_frame *frame) {
    const lf_index count = frame->call.fresh_count;
    /* A block of the exact size, so that a sanitizer sees a read past the end. */
    lf_pause_faults();
    unsigned char *elements = lf_malloc((size_t)count * lf_running.width);
    lf_resume_faults();
    if (elements == NULL) {
        lf_give_up("no memory for a step's fresh elements");
    }
    for (lf_index i = 0; i < count; i++) {
        memcpy(elements + (size_t)i * lf_running.width, lf_image(frame->fresh[i]),
               lf_running.width);
    }
    return elements;
}

static int after_giving_fresh(lf_frame *frame, unsigned char *elements, int status) {
    lf_free(elements);
    while (lf_subject_takes(status) && frame->handed_over < frame->call.fresh_count) {
        lf_hand_over_fresh(frame);
    }
    return status;
}

int lf_insert_fresh(lf_frame *frame, void *list, lf_index index) {
    unsigned char *elements = pack_fresh(frame);
    return after_giving_fresh(
        frame, elements, lf_tested->insert_many(list, index, elements, frame->call.fresh_count));
}

int lf_call_with_fresh(lf_frame *frame, const lf_own_op *op, void *list, lf_operands operands) {
    if (operands.elements != NULL) {
        return op->call(list, &operands);
    }
    unsigned char *elements = pack_fresh(frame);
    operands.elements = elements;
    return after_giving_fresh(frame, elements, op->call(list, &operands));
}

const void *lf_own_slot(const lf_frame *frame, lf_index index) {
    lf_view view;
    lf_view_buffer(frame->list, &view);
    return lf_slot_in(&view, index);
}

void lf_fill_slots(lf_frame *frame, lf_list *list, lf_index first, bool zeroed) {
    const lf_index count = frame->call.fresh_count;
    lf_view view;
    lf_view_buffer(list, &view);
    lf_require_size(list, &view, first + count);
    lf_violation violation;
    const lf_slots slots = {view.items, view.stride, lf_running.width, view.length};
    if (zeroed && !lf_check_zeroed(&slots, first, &violation)) {
        lf_fail(&violation, (lf_claim){.kind = LF_CLAIM_BLANK, .list_id = list->id});
    }
    lf_pause_faults();
    for (lf_index i = 0; i < count; i++) {
        void *slot = lf_slot_in(&view, first + i);
        if (lf_tested->fill != NULL) {
            lf_tested->fill(list->handle, first + i, lf_image(frame->fresh[i]));
        } else if (lf_running.width == sizeof(void *)) {
            memcpy(slot, lf_image(frame->fresh[i]), sizeof(void *));
        } else {
            memcpy(slot, lf_image(frame->fresh[i]), lf_running.width);
        }
        lf_hand_over_fresh(frame);
    }
    lf_resume_faults();
}

int lf_call_as_statement(lf_frame *frame, const lf_given *given) {
    const int status =
        lf_tested_abilities.nature.run_statement(given->list, given->source, given->item);
    return lf_op_is(frame->call.op, LF_MAKES_LIST) ? lf_after_making(frame, status) : status;
}

bool lf_plant_finaliser(lf_frame *frame) {
    void (*const collect_soon)(uint32_t) = lf_tested_abilities.nature.collect_soon;
    const lf_arm *arm = lf_thread.arms;
    if (arm->callback != LF_ON_COLLECTION || collect_soon == NULL || frame->outer != NULL ||
        frame->call.fault.ordinal != 0 || !lf_op_has_statement(frame->call.op)) {
        return false;
    }
    /* Any cycles end too. An earlier step's finaliser may be among them, and is not to act. */
    frame->disturbed |= lf_model.nested;
    lf_thread.callbacks[LF_ON_COLLECTION] = arm->ordinal;
    collect_soon(arm->ordinal);
    lf_thread.callbacks[LF_ON_COLLECTION] = arm->ordinal - 1;
    return true;
}

int lf_after_making(lf_frame *frame, int status) {
    lf_take_turn();
    if (status == LF_OK) {
        if (frame->handle == NULL) {
            lf_adapter_mistake("a function returned LF_OK and left `made` NULL");
        }
        frame->made = lf_model_add_list(frame->handle);
    }
    return status;
}
