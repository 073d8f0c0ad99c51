#include "run/model/edit.h"

static lf_index fit_bound(lf_bound bound, lf_index missing, lf_index length, lf_index lowest) {
    if (!bound.given) {
        return missing;
    }
    return lf_clamp(bound.value < 0 ? bound.value + length : bound.value, lowest, length + lowest);
}

bool lf_slice_range(const lf_bound *bounds, lf_index length, lf_range *range) {
    const lf_index step =
        bounds[2].given ? lf_clamp(bounds[2].value, -PTRDIFF_MAX, PTRDIFF_MAX) : 1;
    if (step == 0) {
        *range = (lf_range){0};
        return false;
    }
    const lf_index lowest = step > 0 ? 0 : -1;
    const lf_index start = fit_bound(bounds[0], step > 0 ? 0 : length - 1, length, lowest);
    const lf_index stop = fit_bound(bounds[1], step > 0 ? length : -1, length, lowest);
    const lf_index distance = step > 0 ? stop - start : start - stop;
    *range =
        (lf_range){start, step, distance > 0 ? (distance - 1) / (step > 0 ? step : -step) + 1 : 0};
    return true;
}

lf_id *lf_gather(const lf_list *list, lf_range range) {
    lf_id *ids = lf_scratch((size_t)range.count, sizeof *ids);
    for (lf_index i = 0; i < range.count; i++) {
        ids[i] = list->ids[range.start + i * range.step];
    }
    return ids;
}

void lf_append_range(lf_list *list, const lf_list *source, lf_range range) {
    lf_append_ids(list, lf_gather(source, range), range.count);
}

void lf_pad(lf_list *list, lf_index length) {
    static const lf_id blank = 0;
    while (list->length < length) {
        lf_append_ids(list, &blank, 1);
    }
}

void lf_take_hold(lf_id id) {
    lf_model_hold(id);
    lf_take_reference(id);
}

/* In both of these the model lets go first, because destructors may look at it. */
void lf_let_go(lf_id id) {
    lf_model_unhold(id);
    lf_drop_reference(id, lf_image(id));
}

void lf_release_list(const lf_list *list) {
    lf_model_unhold(list->id);
    lf_tested->destroy(list->handle);
}
