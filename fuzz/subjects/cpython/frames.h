/* Tells a callee's native frames and data from the interpreter's. */
#ifndef LISTFUZZ_CPYTHON_FRAMES_H
#define LISTFUZZ_CPYTHON_FRAMES_H

#include "run/model/progress.h"

void start_frames(void);
/* These two are for lf_calls, where they are explained. */
bool may_fail(void);
void find_culprit(const lf_progress *progress, uintptr_t functions[2]);
/* Whether the test holds for any word of an extension's static data. */
bool any_static_word(bool (*test)(uintptr_t word));
/* Has the interpreter call `to` wherever it has bound `from`, a function of another library. */
void redirect_import(uintptr_t from, uintptr_t to);

#endif
