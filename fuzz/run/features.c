#include "run/features.h"

#include <sys/param.h>

/* Each op has a row of LF_FEATURES_PER_OP bytes, in these parts. */
enum {
    SIZE_CLASSES = 8,
    CHANGES = 4,
    STATUSES = LF_EXHAUSTED - LF_NO_MEMORY + 3,
    BY_SIZE = 0,
    BY_STATUS = BY_SIZE + SIZE_CLASSES * CHANGES,
    BY_FAULT = BY_STATUS + STATUSES,
    BY_CALLBACK = BY_FAULT + 2 * SIZE_CLASSES,
    END = BY_CALLBACK + LF_FEATURED_CALLBACKS * CHANGES * 2
};

static_assert(LF_FEATURES_PER_OP - END >= 0, "the parts fit in a row");

/* 0, 1, 2-3, 4-15, 16-63, 64-255, 256-1023, more */
static int size_class(lf_index length) {
    if (length < 2) {
        return (int)length;
    }
    const int class = 2 + (31 - __builtin_clz((unsigned)length)) / 2;
    return class < SIZE_CLASSES ? class : SIZE_CLASSES - 1;
}

static int change(lf_index before, lf_index after) {
    if (after >= before) {
        return after > before;
    }
    return after > 0 ? 2 : 3;
}

static uint8_t *row_of(const lf_frame *frame) {
    return lf_options.features + (size_t)frame->call.op * LF_FEATURES_PER_OP;
}

void lf_note_step(const lf_frame *frame) {
    if (lf_options.features == NULL) {
        return;
    }
    uint8_t *row = row_of(frame);
    const lf_list *list = lf_result_list(frame);
    const lf_status status = frame->call.status;
    const int size = size_class(frame->call.length);
    const int growth = list != NULL ? change(frame->before.capacity, list->seen.capacity) : 0;
    row[BY_SIZE + size * CHANGES + growth] = 1;
    row[BY_STATUS + (status >= LF_NO_MEMORY ? status - LF_NO_MEMORY + 2 : -status)] = 1;
    if (frame->faults.fired) {
        row[BY_FAULT + 2 * size + (status == LF_OK)] = 1;
    }
}

void lf_note_callback(const lf_frame *frame, const lf_arm *arm, lf_index length_before) {
    if (lf_options.features != NULL) {
        const int effect = frame->list != NULL ? change(length_before, frame->list->length) : 0;
        const int place = MIN((int)arm->callback, LF_FEATURED_CALLBACKS - 1);
        row_of(frame)[BY_CALLBACK + (place * CHANGES + effect) * 2 + (arm->answer != LF_NATURAL)] =
            1;
    }
}

lf_circumstances lf_circumstances_of(const lf_frame *frame) {
    lf_circumstances circumstances = LF_IN_ANY_CASE;
    circumstances |= frame->call.fault.ordinal != 0 ? LF_WITH_FAULT : 0;
    circumstances |= frame->is_in_thread ? LF_IN_A_THREAD : 0;
    circumstances |= frame->call.misuse != LF_UNNAMED ? LF_WITH_MISUSE : 0;
    for (size_t i = 0; i < lf_thread.arm_count && frame->outer == NULL; i++) {
        circumstances |= lf_with_callback(lf_thread.arms[i].callback);
    }
    return circumstances;
}

/* Absent, negative, at the start, inside, at the last slot, at the end, or past it. */
static uint64_t position(lf_bound number, lf_index length) {
    const lf_index value = number.value;
    return !number.given ? 0
                         : 1U + (value >= 0) + (value > 0) + (value >= length - 1) +
                               (value >= length) + (value > length);
}

/* Whether its first item would outlive its slot, on which many defects in callbacks turn. */
static bool shares_its_first_item(const lf_list *list) {
    if (list == NULL || list->length == 0) {
        return false;
    }
    const lf_object *item = &lf_objects[list->ids[0]];
    return item->owners - item->pinned > 1;
}

static uint32_t fingerprint_of(const uint64_t *facts, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        hash = lf_mix(hash, facts[i]);
    }
    return (uint32_t)(hash >> 32);
}

static uint32_t fingerprint_call(const lf_frame *frame, lf_circumstances circumstances) {
    const lf_list *list = frame->list;
    const lf_step *first_action = lf_running.program->steps + lf_thread.arms[0].step + 1;
    const bool acts = lf_thread.arm_count > 0 && lf_thread.arms[0].actions > 0;
    const uint64_t facts[] = {
        frame->callable,
        frame->call.op,
        circumstances,
        acts ? first_action->op : LF_OPS,
        frame->call.fault.ordinal,
        (uint64_t)frame->call.fresh_count,
        list != NULL && list->length > 0 ? (uint64_t)lf_objects[list->ids[0]].value : 0};
    return fingerprint_of(facts, sizeof facts / sizeof *facts);
}

static uint32_t fingerprint_op(const lf_frame *frame, lf_circumstances circumstances) {
    const lf_call *call = &frame->call;
    const lf_list *list = frame->list;
    const uint64_t facts[] = {call->op,
                              circumstances,
                              (uint64_t)(list != NULL ? call->length : call->fresh_count),
                              list != NULL && list->seen.capacity < call->new_length,
                              position((lf_bound){true, call->new_length}, call->length),
                              position(call->numbers[0], call->length),
                              frame->refusal != LF_OK,
                              call->choice,
                              call->is_statement + call->is_warm + 3U * call->form,
                              lf_running.options_digest,
                              call->item.form,
                              call->fault.ordinal,
                              lf_running.width == LF_DEFAULT_WIDTH,
                              lf_model.nested,
                              shares_its_first_item(list),
                              shares_its_first_item(frame->source)};
    return fingerprint_of(facts, sizeof facts / sizeof *facts);
}

lf_step_key lf_key_of_step(const lf_frame *frame) {
    const lf_circumstances circumstances = lf_circumstances_of(frame);
    return (lf_step_key){
        frame->call.step, lf_entry(frame->call.op, frame->callable), circumstances,
        (frame->callable != 0 ? fingerprint_call : fingerprint_op)(frame, circumstances)};
}
