/* Which iterators a step leaves valid. */
#ifndef LISTFUZZ_VALIDITY_H
#define LISTFUZZ_VALIDITY_H

#include "run/model/frame.h"

/* Applies the op's rule, once the model has the step's changes. */
void lf_age_iterators(const lf_frame *frame);
/* An iterator that has to be dropped before the step can end the list of its target's name, or
 * LF_UNNAMED. */
uint8_t lf_borrower_of_target(const lf_frame *frame);

#endif
