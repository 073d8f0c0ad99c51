/* The changes to a model's list that predictions are made of. */
#ifndef LISTFUZZ_EDIT_H
#define LISTFUZZ_EDIT_H

#include "run/model/model.h"

/* Whether Python's slice of a list of that length is valid, and which slots it takes. */
bool lf_slice_range(const lf_bound *bounds, lf_index length, lf_range *range);
/* A copy of those ids, in scratch memory. */
lf_id *lf_gather(const lf_list *list, lf_range range);
/* `source` may be the list itself. */
void lf_append_range(lf_list *list, const lf_list *source, lf_range range);
/* Adds blank slots until the list has that length. */
void lf_pad(lf_list *list, lf_index length);

static inline lf_range lf_whole(const lf_list *list) {
    return (lf_range){0, 1, list->length};
}

static inline void lf_append_ids(lf_list *list, const lf_id *ids, lf_index count) {
    lf_model_splice(list, list->length, 0, ids, count);
}

static inline void lf_erase_ids(lf_list *list, lf_index index, lf_index count) {
    lf_model_splice(list, index, count, NULL, 0);
}

static inline void lf_replace_ids(lf_list *list, const lf_id *ids, lf_index count) {
    lf_model_splice(list, 0, list->length, ids, count);
}

/* A list that has a longest length drops items at its front. It may be NULL. */
static inline void lf_drop_overflow(lf_list *list) {
    if (lf_tested->longest != NULL && list != NULL && list->length > lf_longest(list)) {
        lf_erase_ids(list, 0, list->length - lf_longest(list));
    }
}

static inline lf_index lf_clamp(int64_t value, lf_index low, lf_index high) {
    return value < low ? low : value > high ? high : (lf_index)value;
}

/* These change what the harness itself owns, in the model and in fact. */
void lf_take_hold(lf_id id);
void lf_let_go(lf_id id);
void lf_release_list(const lf_list *list);

#endif
