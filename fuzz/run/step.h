/* Takes a step through its stages: resolve, admit, call, judge and inspect. */
#ifndef LISTFUZZ_STEP_H
#define LISTFUZZ_STEP_H

#include "run/modifiers.h"
#include "run/ops/record.h"

void lf_run_step(uint32_t index, lf_modifiers modifiers);
/* A call that the program did not ask for, made for the step at `index`. */
void lf_run_implied(lf_step step, uint32_t index);
/* After actions, brings up to date what the run's place says of the open step's arguments. */
void lf_reconsider(const lf_frame *frame);
/* Whether the program has used up its work or the model's memory. Counts it if so. */
bool lf_cut_short(void);

/* ---- The stages in their order, for steps that do not go through them one at a time ---- */

/* Makes the lists that the step reads, and notes the sizes that it writes out. */
lf_admission lf_prepare(const lf_step *step, uint32_t index);
void lf_start_frame(lf_frame *frame, const lf_step *step, uint32_t index, bool implied);
lf_admission lf_admit(lf_frame *frame);
bool lf_is_avoided(const lf_frame *frame); /* by steering */
/* Makes it the running step, takes its operands and adds it to the trace. */
void lf_ready_call(lf_frame *frame);
void lf_call_subject(lf_frame *frame);
void lf_release_operands(lf_frame *frame, lf_id result);
void lf_count_step(const lf_frame *frame, lf_modifiers modifiers);

/* Both are for a step that is in a trace. The first brings it up to date there. */
void lf_trace_call(const lf_frame *frame);
void lf_note_numbers(const lf_frame *frame);

static inline void lf_note_left_out(uint32_t index, lf_admission admission) {
    lf_note_fate(index, admission == LF_TOO_LARGE ? LF_OVER_A_LIMIT : LF_SKIPPED);
}

#endif
