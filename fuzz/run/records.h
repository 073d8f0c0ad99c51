/* Finds an op's record. Those of an adapter's own ops are all one, which reads their effects. */
#ifndef LISTFUZZ_RECORDS_H
#define LISTFUZZ_RECORDS_H

#include "run/ops/record.h"

extern const lf_op_record *const lf_built_in_records[LF_FIRST_OWN_OP];
extern const lf_op_record lf_record_of_own_ops;

/* For any op but a modifier. */
static inline const lf_op_record *lf_record_for(lf_op op) {
    return lf_is_own_op(op) ? &lf_record_of_own_ops : lf_built_in_records[op];
}

/* Admits a step whose lists are stand-ins with only a length, and sets that as the step would.
 * Where it cannot tell, it makes it the shortest that it could be. */
lf_admission lf_admit_by_lengths(lf_frame *frame);

#endif
