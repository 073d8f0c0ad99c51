#include "run/actions.h"

#include "run/features.h"

static bool holds_a_list(const lf_id *ids, lf_index count) {
    bool found = false;
    for (lf_index i = 0; i < count && lf_model.nested; i++) {
        found |= lf_as_list(ids[i]) != NULL;
    }
    return found;
}

uint64_t lf_digest_of_list(const lf_frame *action) {
    const lf_list *list = action->list;
    if (list == NULL || lf_op_is(action->call.op, LF_ONLY_READS)) {
        return 0;
    }
    uint64_t digest = lf_mix(lf_mix(0, (uintptr_t)list->seen.items), (uint64_t)list->seen.capacity);
    for (lf_index i = 0; i < list->length; i++) {
        digest = lf_mix(digest, list->ids[i]);
    }
    return digest;
}

/* Whether the action may have changed what the open step finds in its lists. Where those hold other
 * lists, the end of any list counts too, because the step may have it out of the model's sight. */
static bool bears_on(const lf_frame *action, bool changes, const lf_frame *open) {
    const bool may_end_a_list =
        action->call.replaces || lf_op_is(action->call.op, LF_COLLECTS | LF_SPENDS_ITERATOR);
    if (open->list == NULL || !(changes || may_end_a_list)) {
        return false;
    }
    return (changes && (action->list == open->list || action->list == open->source)) ||
           holds_a_list(&open->call.item_id, 1) || holds_a_list(open->old_ids, open->call.length) ||
           (open->source != NULL && holds_a_list(open->source->ids, open->source->length));
}

void lf_disturb_open_steps(const lf_frame *action, uint64_t digest) {
    const bool changes = lf_digest_of_list(action) != digest ||
                         (digest != 0 && lf_tested_abilities.nature.is_linked);
    for (lf_frame *open = action->outer; open != NULL; open = open->outer) {
        open->disturbed = open->disturbed || lf_op_is(action->call.op, LF_CHANGES_SOURCE) ||
                          bears_on(action, changes, open);
    }
}

bool lf_takes_a_name_in_use(const lf_frame *action) {
    const lf_call *call = &action->call;
    const uint8_t name = lf_op_is(call->op, LF_NESTS) ? call->list : call->target;
    for (const lf_frame *outer = action->outer; outer != NULL; outer = outer->outer) {
        const lf_call *open = &outer->call;
        if (name != LF_UNNAMED && (lf_thread.calling_out || name == open->list ||
                                   name == open->source || name == open->target ||
                                   (open->item.form == LF_ITEM_LIST && name == open->item.list))) {
            return true;
        }
        if (call->iterator != LF_UNNAMED && call->iterator == open->iterator) {
            return true;
        }
    }
    return false;
}

bool lf_is_being_rebound(uint8_t name) {
    const lf_frame *frame = lf_thread.frame;
    while (frame != NULL && frame->call.target != name) {
        frame = frame->outer;
    }
    return frame != NULL;
}
