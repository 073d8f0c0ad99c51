/* Tells a callee's native frames from the interpreter's. Both functions are for lf_calls, where
 * they are explained. */
#ifndef LISTFUZZ_CPYTHON_FRAMES_H
#define LISTFUZZ_CPYTHON_FRAMES_H

#include "run/model/progress.h"

#include <stdbool.h>

void start_frames(void);
bool may_fail(void);
void find_culprit(const lf_progress *progress, uintptr_t functions[2]);

#endif
