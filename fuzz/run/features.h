/* Tells the search which states were reached. */
#ifndef LISTFUZZ_FEATURES_H
#define LISTFUZZ_FEATURES_H

#include "run/model/frame.h"

enum {
    LF_FEATURED_CALLBACKS = 8, /* the later ones share the last place */
    LF_FEATURES_PER_OP = 64 + 8 * LF_FEATURED_CALLBACKS,
    /* Whole cache lines, and the last byte is spare. */
    LF_FEATURES = (LF_OPS * LF_FEATURES_PER_OP / 64 + 1) * 64
};

void lf_note_step(const lf_frame *frame);
void lf_note_callback(const lf_frame *frame, const lf_arm *arm, lf_index length_before);
/* Of a step that has been admitted. */
lf_circumstances lf_circumstances_of(const lf_frame *frame);
lf_step_key lf_key_of_step(const lf_frame *frame);

/* Adds a number to a hash. */
static inline uint64_t lf_mix(uint64_t hash, uint64_t number) {
    hash = (hash + number + 1) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

#endif
