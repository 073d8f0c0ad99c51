#include "run/ops/limits.h"

#include "run/model/edit.h"

enum {
    /* The lists together may hold BASE_ROOM items, and ROOM_FACTOR more for each step so far and
     * for each item of the largest size written out. So a program that names a large list gets it,
     * while doubling a list again and again soon stops. */
    BASE_ROOM = 1024,
    ROOM_FACTOR = 4,
    /* Kept back for the step's single item and list, and for implied ones. */
    SPARE_OBJECTS = 64
};

lf_index lf_item_limit(void) {
    const lf_index steps = (lf_index)lf_options.progress->place.step;
    const lf_index allowed = BASE_ROOM + ROOM_FACTOR * (steps + lf_running.largest_literal);
    return allowed < LF_MAX_SLOTS ? allowed : LF_MAX_SLOTS;
}

lf_index lf_saturated_sum(lf_index left, lf_index right) {
    return right > 0 && left > PTRDIFF_MAX - right ? PTRDIFF_MAX : left + right;
}

lf_index lf_size_meant(lf_index size) {
    return size < 0 && lf_tested->negatives == LF_AS_UNSIGNED ? PTRDIFF_MAX : size;
}

/* A walk is surveyed before it begins, and admitted only if it is small enough. */
bool lf_would_widen_a_walk(const lf_frame *frame) {
    const bool nests = lf_op_is(frame->call.op, LF_NESTS) || frame->call.item.form == LF_ITEM_LIST;
    for (const lf_frame *outer = frame->outer; outer != NULL; outer = outer->outer) {
        if (lf_op_walks_items(outer->call.op) && (lf_model.nested || nests)) {
            return true;
        }
    }
    return false;
}

lf_admission lf_admit_always(lf_frame *frame) {
    (void)frame;
    return LF_ADMITTED;
}

lf_admission lf_admit_if_live(lf_frame *frame) {
    return frame->call.replaces ? LF_ADMITTED : LF_NOT_APPLICABLE;
}

lf_admission lf_admit_growth(lf_frame *frame, lf_index length, lf_index added) {
    const lf_index total = frame->call.new_length = lf_saturated_sum(length, added);
    if (added <= 0) {
        return LF_ADMITTED;
    }
    if (added > lf_item_limit() - lf_model.slots || total > lf_running.absurd_length / 4 ||
        total > lf_max_index) {
        return LF_TOO_LARGE;
    }
    /* A call that fails halfway may keep the room that it made. */
    frame->wanted = total > frame->wanted ? total : frame->wanted;
    return frame->outer != NULL && lf_would_widen_a_walk(frame) ? LF_NOT_APPLICABLE : LF_ADMITTED;
}

lf_admission lf_admit_size(lf_frame *frame, lf_index length, lf_index added) {
    const lf_index total = lf_saturated_sum(length, added > 0 ? added : 0);
    if (total <= lf_running.absurd_length) {
        return lf_admit_growth(frame, length, added);
    }
    frame->call.new_length = total;
    frame->absurd = true;
    frame->overflows |= added > lf_max_index - length;
    frame->refusal = LF_NO_MEMORY;
    /* One that grows piece by piece would go on until memory really ran out. */
    const bool has_no_capacity = frame->list == NULL || frame->list->seen.capacity == LF_NOT_SHOWN;
    const bool is_linked =
        lf_tested_abilities.nature.is_linked || (lf_tested->walk != NULL && has_no_capacity);
    return lf_tested->survives_no_memory && !is_linked ? LF_ADMITTED : LF_TOO_LARGE;
}

lf_admission lf_admit_fresh(lf_frame *frame, lf_index length, lf_index count) {
    frame->call.fresh_count = count;
    return count < 0 ? LF_NOT_APPLICABLE : lf_admit_growth(frame, length, count);
}

lf_admission lf_admit_new_length(lf_frame *frame, lf_index length) {
    const lf_index size = lf_size_meant(frame->call.numbers[0].value);
    if (size < 0) {
        frame->refusal = LF_BAD_CALL;
        return lf_tested->negatives == LF_FROM_END ? LF_ADMITTED : LF_NOT_APPLICABLE;
    }
    const lf_admission admission = lf_admit_size(frame, length, size - length);
    frame->call.fresh_count = size > length && !frame->absurd ? size - length : 0;
    frame->call.first_value = length;
    return admission;
}

lf_admission lf_admit_index(lf_frame *frame, size_t number, lf_index last) {
    lf_index *index = &frame->call.numbers[number].value;
    const lf_negatives negatives = lf_tested->negatives;
    const lf_index meant = *index < 0 && negatives != LF_AS_UNSIGNED ? *index + frame->call.length
                                                                     : lf_size_meant(*index);
    if (negatives == LF_NEVER_NEGATIVE) {
        *index = meant;
    }
    frame->range = (lf_range){meant, 1, 1};
    if (meant >= 0 && meant <= last) {
        return LF_ADMITTED;
    }
    const lf_range_rule rule = frame->rule->out_of_range;
    if (rule == LF_FORBIDDEN || (meant < 0 && negatives == LF_NEVER_NEGATIVE)) {
        return LF_NOT_APPLICABLE;
    }
    if (rule == LF_EXTENDS && meant > last) {
        return lf_admit_size(frame, frame->call.length, lf_saturated_sum(meant, -last));
    }
    if (rule == LF_CLAMPED && last >= 0) {
        frame->range.start = meant < 0 ? 0 : last;
    } else {
        frame->refusal = LF_OUT_OF_RANGE;
    }
    return LF_ADMITTED;
}

bool lf_wrap_slots(lf_bound *first, lf_bound *count, lf_index length) {
    if (length == 0) {
        return false;
    }
    first->value = (first->value % length + length) % length;
    if (count != NULL) {
        count->value = lf_clamp(count->value, 0, length - first->value);
    }
    return true;
}

/* Room is kept for the open steps too, since a sort makes its keys as it goes. */
lf_admission lf_admit_objects(const lf_frame *frame, lf_index count) {
    size_t needed = (size_t)count + SPARE_OBJECTS;
    for (const lf_frame *outer = frame->outer; outer != NULL; outer = outer->outer) {
        needed += (size_t)outer->call.length;
    }
    return needed <= lf_ledger_room() && lf_model_list_room() > SPARE_OBJECTS ? LF_ADMITTED
                                                                              : LF_TOO_LARGE;
}

lf_admission lf_admit_lists(lf_frame *frame, lf_index count) {
    if (count < 0) {
        return LF_NOT_APPLICABLE;
    }
    if ((size_t)count + SPARE_OBJECTS > lf_model_list_room() ||
        lf_admit_objects(frame, count) != LF_ADMITTED) {
        return LF_TOO_LARGE;
    }
    return lf_admit_growth(frame, 0, count);
}
