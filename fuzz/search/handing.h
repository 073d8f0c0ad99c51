/* Makes programs that hand lists to a callable, from what the learner knows of it. */
#ifndef LISTFUZZ_HANDING_H
#define LISTFUZZ_HANDING_H

#include "search/learner.h"
#include "search/style.h"

/* Replaces the program with one that is all about one callable, so that a failure at its end can be
 * charged to that. If it calls out to a target already, one of its episodes is the starting point.
 * Returns the callable; or 0, and leaves the program empty, if there is none to call. */
lf_callable_id lf_generate_calls(lf_style *style, lf_learner *learner, lf_program *program);

#endif
