/* The lines that change how the next step runs. */
#ifndef LISTFUZZ_MODIFIERS_H
#define LISTFUZZ_MODIFIERS_H

#include "run/model/frame.h"

/* The `fail`, `misuse`, `as` and `thread` lines that wait for a step, or NULL. Its `on` lines are
 * in lf_thread. */
typedef struct lf_modifiers {
    const lf_step *fault, *misuse, *statement, *threads[LF_THREADS];
} lf_modifiers;

/* Returns how many actions follow the modifier at `index`. */
uint32_t lf_read_modifier(uint32_t index, lf_modifiers *modifiers);
/* Puts into the call those that its op can take. */
void lf_apply_modifiers(lf_frame *frame, lf_modifiers modifiers);
/* Counts a modifier that has taken effect. */
void lf_count_modifier(const lf_step *modifier);

#endif
