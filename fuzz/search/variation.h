/* Programs that are like a given one, for a finding whose script does not fail. No I/O. */
#ifndef LISTFUZZ_VARIATION_H
#define LISTFUZZ_VARIATION_H

#include "program/program.h"

/* Changes how many items its lists have and of what sort, and what its actions add to them. */
void lf_vary_program(lf_program *program, uint32_t seed);

#endif
