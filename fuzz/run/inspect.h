/* The checks of every live list and element.
 *
 * Where checks are deferred, a step inside a run of one op on one list is followed only by those of
 * that list's shape, size and invariants. The last step of the run gets them all. */
#ifndef LISTFUZZ_INSPECT_H
#define LISTFUZZ_INSPECT_H

#include "run/ops/record.h"

void lf_inspect_after_step(lf_frame *frame, const lf_op_record *record);
/* For a run whose next step was left out. */
void lf_catch_up_on_checks(void);
/* In a callback of that step, before it acts. */
void lf_inspect_in_callback(lf_frame *frame);
/* The checks whose faults leave a lasting mark, so that they can wait for the program's end. */
bool lf_check_remains(lf_violation *violation, lf_claim *claim);

#endif
