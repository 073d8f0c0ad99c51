/* Confines calls: to a scratch folder, with no input, no descriptor to guess, and guard.py. */
#ifndef LISTFUZZ_CPYTHON_SCRATCH_H
#define LISTFUZZ_CPYTHON_SCRATCH_H

/* Before anything is opened: keeps whatever is from getting a number that a search would pass. */
void reserve_low_descriptors(void);
/* Makes the folder, which goes when this process exits. Returns its path. */
const char *make_scratch(void);
/* Around each program that calls out. The first time, this confines the process for good. */
void enter_scratch(void);
void leave_scratch(void);

#endif
