#include "run/records.h"

const lf_op_record *const lf_built_in_records[LF_FIRST_OWN_OP] = {
#define OP(constant, name, ...) [LF_OP_##constant] = &lf_record_of_##name,
#define MODIFIER(...)
#include "program/ops.def"
};
