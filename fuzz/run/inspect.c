#include "run/inspect.h"

#include "program/plain.h"
#include "run/model/adopt.h"
#include "run/model/heap.h"
#include "run/model/stop.h"
#include "run/model/view.h"

enum { WORK_PER_LIST = 16 }; /* checking a list costs about as much as this many slots */

/* What is wrong with the step's own list is the likeliest cause of anything else, so that comes
 * first. And a list with too few owners may be dead, so those are counted before it is looked at.
 */
static void inspect_lists(lf_list *own, bool exact) {
    if (own != NULL && own->listed && lf_objects[own->id].owners > 0) {
        lf_require_model(own);
    }
    size_t kept = 0;
    for (size_t i = 0; i < lf_model.list_count; i++) {
        lf_list *list = lf_model.lists[i];
        if (lf_objects[list->id].owners == 0) {
            list->listed = false;
            continue;
        }
        lf_model.lists[kept++] = list;
        lf_require_owners(list, exact);
        if (list != own) {
            lf_require_model(list);
        }
    }
    lf_model.list_count = kept;
    lf_running.work += (uint64_t)lf_model.slots + kept * WORK_PER_LIST + lf_ledger_watched();
}

static void inspect_elements(bool exact) {
    lf_violation violation;
    lf_id culprit;
    if (!lf_ledger_check_owners(exact, (size_t)lf_model.slots, &violation, &culprit)) {
        lf_fail(&violation, (lf_claim){.kind = LF_CLAIM_OWNERS, .id = culprit});
    }
}

static void inspect_exports(void) {
    for (size_t name = 0; name < LF_ITERATOR_NAMES; name++) {
        const lf_iterator *export = &lf_model.iterators[name];
        lf_violation violation;
        if (export->is_export &&
            !lf_check_export(lf_tested_abilities.nature.is_current(export->handle), &violation)) {
            violation.index = (lf_index)name + 1;
            lf_fail(&violation, (lf_claim){.kind = LF_CLAIM_EXPORTED, .list_id = export->list->id});
        }
    }
}

static void count_exports(const lf_list *list) {
    lf_index known = 0;
    for (size_t name = 0; name < LF_ITERATOR_NAMES; name++) {
        known += lf_model.iterators[name].is_export && lf_model.iterators[name].list == list;
    }
    const lf_object *object = &lf_objects[list->id];
    lf_violation violation;
    if (!lf_check_export_count(lf_tested_abilities.nature.count_exports(list->handle), known,
                               (lf_index)(lf_count_of(object) - object->owners), &violation)) {
        lf_fail(&violation, (lf_claim){.kind = LF_CLAIM_EXPORTS, .list_id = list->id});
    }
}

/* What need not hold in the middle of a call. */
static void inspect_lists_at_rest(void) {
    for (size_t i = 0; lf_holds_values() && i < lf_model.list_count; i++) {
        count_exports(lf_model.lists[i]);
    }
    for (size_t i = 0; lf_tested->invariants != NULL && i < lf_model.list_count; i++) {
        lf_require_invariants(lf_model.lists[i]);
    }
}

static bool check_capacity(const lf_frame *frame, const lf_op_record *record, const lf_view *after,
                           lf_violation *violation) {
    const bool succeeded = frame->call.status == LF_OK;
    const bool clean = succeeded && !frame->faults.fired && !frame->faults.refused;
    if (clean && frame->rule->capacity != NULL && !frame->call.implied) {
        const lf_index by_rule = frame->rule->capacity(
            frame->made != NULL ? &(lf_view){0} : &frame->before, after->length);
        if (by_rule != LF_NOT_SHOWN) {
            return lf_check_capacity_rule(after->capacity, by_rule, violation);
        }
    }
    if (succeeded && record->check_capacity != NULL &&
        !record->check_capacity(frame, after->capacity, violation)) {
        return false;
    }
    /* How large a first buffer is, is the subject's own business. */
    const lf_index before = frame->before.capacity;
    lf_index wanted = frame->wanted > after->length ? frame->wanted : after->length;
    /* It may have taken over its source's buffer. */
    if (lf_op_is(frame->call.op, LF_CHANGES_SOURCE) && frame->source_capacity > wanted) {
        wanted = frame->source_capacity;
    }
    return before == 0 || lf_check_growth_is_bounded(before, after->capacity, wanted, violation);
}

static void inspect_capacity(const lf_frame *frame, const lf_op_record *record) {
    const lf_list *list = lf_result_list(frame);
    lf_violation violation;
    if (list != NULL && !lf_outcome_is_open(frame) && list->listed && !lf_may_be_sorting(list) &&
        !lf_op_is(frame->call.op, LF_NESTS) && list->seen.capacity != LF_NOT_SHOWN &&
        !check_capacity(frame, record, &list->seen, &violation)) {
        lf_fail(&violation, (lf_claim){.kind = LF_CLAIM_CAPACITY, .list_id = list->id});
    }
}

bool lf_check_remains(lf_violation *violation, lf_claim *claim) {
    *claim = (lf_claim){0};
    if ((lf_running.calls_out || lf_holds_values()) && !lf_tested->calls->check_freed(violation)) {
        claim->kind = LF_CLAIM_UNTOUCHED;
        return false;
    }
    claim->kind = lf_holds_values() ? LF_CLAIM_UNTOUCHED : LF_CLAIM_NONE;
    return lf_ledger_check_dead(violation, &claim->id) && lf_heap_check_guards(violation);
}

/* The model forgets a list that it finds out of reach when it adopts, but the subject's list may
 * still own elements. A collection ends such lists, so that owners can be counted exactly again. */
static void collect_strays(lf_frame *frame) {
    const lf_op collection = lf_step_to_collect().op;
    inspect_elements(false);
    lf_event *event = lf_add_event(LF_EVENT_CALL);
    if (event != NULL) {
        event->call = lf_blank_call(collection, frame->call.step);
        event->call.implied = event->call.returned = true;
        frame->event = event;
    }
    lf_model_collect();
    lf_tested->collect();

    /* The lists were right before the collection, so any change to them is its fault. */
    lf_place *place = &lf_options.progress->place;
    const lf_place of_step = *place;
    *place = (lf_place){of_step.step, collection, .implied = true, .callback = LF_CALLBACKS};
    frame->interrupted = false;
    inspect_lists(NULL, false);
    *place = of_step;
}

void lf_catch_up_on_checks(void) {
    if (lf_options.progress->owes_checks) {
        inspect_lists(NULL, true);
        inspect_lists_at_rest();
        inspect_elements(true);
        lf_options.progress->owes_checks = false;
    }
}

static bool is_followed_by_its_like(const lf_frame *frame) {
    const lf_step *step = frame->step;
    const lf_step *next = step + 1;
    return lf_op_is(step->op, LF_BY_ONE) && frame->list != NULL && frame->source == NULL &&
           frame->call.step + 1 < lf_running.program->count && next->op == step->op &&
           next->operands[0].list == step->operands[0].list;
}

static void inspect_sizes(const lf_frame *frame, const lf_op_record *record) {
    lf_options.progress->owes_checks = true;
    lf_require_owners(frame->list, true);
    lf_require_sizes(frame->list);
    lf_require_invariants(frame->list);
    inspect_capacity(frame, record);
}

void lf_inspect_after_step(lf_frame *frame, const lf_op_record *record) {
    const bool open = lf_outcome_is_open(frame);
    if (lf_running.defers_checks && frame->outer == NULL && !open && !frame->adopted &&
        !frame->interrupted && is_followed_by_its_like(frame)) {
        inspect_sizes(frame, record);
        return;
    }
    const bool exact = lf_thread.depth == 0 && !lf_running.calls_out;
    if (lf_holds_values()) {
        inspect_exports();
    }
    if (open) {
        lf_adopt_everything();
    }
    if ((open || frame->adopted) && exact && lf_model.nested) {
        inspect_lists(lf_result_list(frame), false);
        collect_strays(frame);
    }
    inspect_lists(lf_result_list(frame), exact);
    if (lf_thread.depth == 0) {
        inspect_lists_at_rest();
    }
    inspect_capacity(frame, record);
    inspect_elements(exact);
    lf_options.progress->owes_checks = false;
    lf_violation violation;
    lf_claim claim;
    if (lf_running.thorough && !lf_check_remains(&violation, &claim)) {
        lf_fail(&violation, claim);
    }
}

void lf_inspect_in_callback(lf_frame *frame) {
    /* None of these can be put back as it was: a source, an iterator that may have let go of its
     * list, or a step that is over but for the destructors of its operands. */
    if (frame->calling && frame->call.iterator == LF_UNNAMED && !frame->unpredictable &&
        !lf_op_is(frame->call.op, LF_CHANGES_SOURCE)) {
        lf_adopt_mid_call(frame);
    } else {
        frame->disturbed = true;
        lf_adopt_everything();
    }
    inspect_lists(NULL, false);
    inspect_elements(false);
}
