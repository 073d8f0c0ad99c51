#include "run/validity.h"

static bool stays_valid(const lf_iterator *iterator, const lf_frame *frame) {
    const bool is_intact =
        iterator->list == frame->list && !lf_outcome_is_open(frame) && !iterator->is_touched;
    switch (frame->rule->iterators) {
    case LF_KEEPS_INDEX:
        return true;
    case LF_KEEPS_NEIGHBOURS:
        return is_intact;
    case LF_KEEPS_EARLIER:
        return is_intact && !iterator->is_after_an_edit &&
               frame->wanted <= frame->before.capacity &&
               frame->list->length <= frame->before.capacity;
    default:
        return false;
    }
}

void lf_age_iterators(const lf_frame *frame) {
    for (size_t name = 0; name < LF_ITERATOR_NAMES; name++) {
        lf_iterator *iterator = &lf_model.iterators[name];
        if (iterator->list != NULL && lf_may_change(frame, iterator->list)) {
            iterator->is_invalid |= !stays_valid(iterator, frame);
            iterator->next += frame->rule->iterators == LF_KEEPS_NEIGHBOURS ? iterator->shift : 0;
        }
        iterator->is_touched = iterator->is_after_an_edit = false;
        iterator->shift = 0;
    }
}

uint8_t lf_borrower_of_target(const lf_frame *frame) {
    const uint8_t target = frame->call.target;
    if (lf_tested->holds_list != NULL || target == LF_UNNAMED || !frame->call.replaces) {
        return LF_UNNAMED;
    }
    for (size_t name = 0; name < LF_ITERATOR_NAMES; name++) {
        if (lf_model.iterators[name].list == lf_model.named[target]) {
            return (uint8_t)name;
        }
    }
    return LF_UNNAMED;
}
