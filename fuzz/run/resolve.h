/* Turns a step's names and relative operands into the lists and numbers of a call. */
#ifndef LISTFUZZ_RESOLVE_H
#define LISTFUZZ_RESOLVE_H

#include "run/model/frame.h"

/* The lists that the step reads must be live. */
void lf_resolve(const lf_step *step, lf_list *const *named, lf_frame *frame);

#endif
