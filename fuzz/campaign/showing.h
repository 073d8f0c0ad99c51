/* The harness holds freed objects back, and a script's interpreter may reuse one before the callee
 * touches it. So the smallest program is not always one whose script shows the defect. */
#ifndef LISTFUZZ_SHOWING_H
#define LISTFUZZ_SHOWING_H

#include "campaign/state.h"

/* For a candidate that calls out and whose script passes: looks for a program that is much the
 * same, fails alike, and has a script that does too. If there is one, the candidate gets it. */
void lf_find_showable_program(lf_campaign *campaign, lf_finding *candidate);

#endif
