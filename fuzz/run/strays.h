/* Finds freed or unset bytes in what a program's calls give, or leave in its lists. Nothing says
 * what those should be, but it must not depend on how the harness fills such memory. */
#ifndef LISTFUZZ_STRAYS_H
#define LISTFUZZ_STRAYS_H

#include "run/model/frame.h"
#include "run/remains.h"

/* At the end of an outermost step, in a program that `lf_running.seeks_strays` in. */
void lf_note_outcome(const lf_frame *frame);
/* After such a program has passed: runs it again, and fails if the filling matters. Returns how
 * many runs that took. */
unsigned lf_seek_strays(lf_rerun *run_again);

#endif
