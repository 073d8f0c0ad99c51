#include "run/model/frame.h"

thread_local lf_thread_state lf_thread;

lf_event *lf_add_event(lf_event_kind kind) {
    lf_trace *trace = lf_options.trace;
    if (trace == NULL) {
        return NULL;
    }
    if (trace->count == LF_MAX_EVENTS) {
        trace->overflowed = true;
        return NULL;
    }
    lf_event *event = &trace->events[trace->count++];
    *event = (lf_event){.kind = kind, .depth = lf_thread.depth};
    return event;
}

bool lf_subject_takes(int status) {
    const lf_ownership ownership = lf_tested->elements.ownership;
    return ownership == LF_TAKES ? status != LF_NOT_SUPPORTED
                                 : ownership == LF_TAKES_ON_SUCCESS && status == LF_OK;
}

void lf_set_contract(lf_contract contract) {
    lf_frame *frame = lf_thread.frame;
    /* The earlier calls of an op of many have done their part, however the last one fails. */
    if (frame != NULL && (contract == LF_ANY_VALID || !lf_op_is(frame->call.op, LF_MANY_CALLS))) {
        frame->contract = contract;
    }
}

bool lf_may_be_exported(const lf_frame *frame) {
    if (lf_tested_abilities.nature.export_buffer == NULL || frame->list == NULL ||
        lf_op_is(frame->call.op, LF_ONLY_READS)) {
        return false;
    }
    bool found = frame->outer != NULL || lf_running.calls_out ||
                 (frame->call.form == LF_AS_VIEW && frame->source == frame->list);
    for (size_t name = 0; name < LF_ITERATOR_NAMES; name++) {
        found |= lf_model.iterators[name].is_export && lf_model.iterators[name].list == frame->list;
    }
    return found;
}

void lf_take_stack_of_step(lf_stack *stack) {
    const lf_frame *outermost = lf_thread.frame;
    while (outermost != NULL && outermost->outer != NULL) {
        outermost = outermost->outer;
    }
    lf_take_stack(stack, outermost, LF_MAX_FRAMES);
}

void lf_note_trigger(void) {
    if (lf_thread.calling_out && lf_options.trace != NULL) {
        lf_take_stack_of_step(&lf_options.progress->trigger);
    }
}
