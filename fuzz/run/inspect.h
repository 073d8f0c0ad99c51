/* The checks of every live list and element.
 *
 * Where checks are deferred, a step is followed only by those of its own lists' shapes, sizes and
 * invariants. A wrong slot or count stays wrong, so the rest can wait for some steps, unless
 * one is about to remove it or to have the model adopt it. */
#ifndef LISTFUZZ_INSPECT_H
#define LISTFUZZ_INSPECT_H

#include "run/ops/record.h"

void lf_inspect_before_step(const lf_frame *frame);
void lf_inspect_after_step(lf_frame *frame, const lf_op_record *record);
void lf_catch_up_on_checks(void);
/* In a callback of that step, before it acts. */
void lf_inspect_in_callback(lf_frame *frame);
/* The checks whose faults leave a lasting mark, so that they can wait for the program's end. */
bool lf_check_remains(lf_violation *violation, lf_claim *claim);

#endif
