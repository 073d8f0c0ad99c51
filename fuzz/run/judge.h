/* Compares what a call returned with what it should have. */
#ifndef LISTFUZZ_JUDGE_H
#define LISTFUZZ_JUDGE_H

#include "run/ops/record.h"

/* Also brings the model up to date, unless the outcome is open. Returns the object that the call
 * gave to the harness, or 0. */
lf_id lf_judge(lf_frame *frame, const lf_op_record *record);
/* The same for a step that has run beside another, of which little can be said by itself. */
lf_id lf_judge_part(const lf_frame *frame);

#endif
