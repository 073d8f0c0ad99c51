/* A dive: a program that is built around one number, for a defect that lies behind a size or a run.
 */
#ifndef LISTFUZZ_DIVES_H
#define LISTFUZZ_DIVES_H

#include "search/style.h"

/* Fills an empty program. Returns false, having made nothing, for most of the dives that would be
 * costly, so that each size gets about the same time. */
bool lf_generate_dive(lf_style *style, lf_program *program);

#endif
