#include "run/model/frame.h"

_Thread_local lf_thread_state lf_thread;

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
    return ownership == LF_TAKES || (ownership == LF_TAKES_ON_SUCCESS && status == LF_OK);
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
