#include "run/step.h"

#include "program/arguments.h"
#include "program/plain.h"
#include "run/actions.h"
#include "run/display.h"
#include "run/features.h"
#include "run/inspect.h"
#include "run/judge.h"
#include "run/model/adopt.h"
#include "run/model/edit.h"
#include "run/model/heap.h"
#include "run/model/turns.h"
#include "run/ops/calls.h"
#include "run/ops/limits.h"
#include "run/records.h"
#include "run/resolve.h"
#include "run/strays.h"
#include "run/validity.h"

#include <string.h>

/* Slots checked in one program: some seconds' worth. */
#define MAX_WORK ((uint64_t)1 << 33)

static_assert(LF_MAX_ARMS < LF_OUTS, "a step at any depth has room for its result");

bool lf_cut_short(void) {
    const bool spent = lf_running.work > MAX_WORK || lf_model_is_spent();
    lf_running.counters->cut_short += spent;
    return spent;
}

/* ---- Operands ---- */

static void make_elements(lf_frame *frame) {
    for (lf_index i = 0; i < frame->call.fresh_count; i++) {
        frame->fresh[i] = lf_ledger_make_element(LF_PLAIN, lf_fresh_value(&frame->call, i));
    }
}

static void take_operands(lf_frame *frame, const lf_op_record *record) {
    lf_call *call = &frame->call;
    if (frame->holds_item && call->item.form < LF_ITEM_LIST) {
        call->item_id = lf_ledger_make_element(call->item.form, call->item.value);
    } else if (frame->holds_item) {
        const lf_list *list = lf_model.named[call->item.list];
        call->item_id = call->item.form == LF_ITEM_LIST ? list->id : list->ids[call->item.value];
        lf_take_hold(call->item_id);
    }
    lf_model.nested |= call->item.form == LF_ITEM_LIST || lf_op_is(call->op, LF_NESTS);
    if (call->misuse == LF_MISUSE_LIST || call->misuse == LF_MISUSE_SOURCE) {
        frame->decoy = lf_ledger_make_element(LF_PLAIN, 0);
    }
    if (call->fresh_count > 0) {
        frame->fresh = lf_scratch((size_t)call->fresh_count, sizeof(lf_id));
        (record->make_fresh != NULL ? record->make_fresh : make_elements)(frame);
        call->first_fresh = frame->fresh[0];
    }
}

static lf_given given_by(const lf_frame *frame) {
    lf_given given = {.list = frame->list != NULL ? frame->list->handle : NULL,
                      .source = frame->source != NULL ? frame->source->handle : NULL,
                      .item = lf_image(frame->call.item_id)};
    const uint8_t misuse = frame->call.misuse;
    if (misuse == LF_MISUSE_NULL_ITEM) {
        given.item = lf_image(0);
    } else if (misuse != LF_UNNAMED) {
        /* With no decoy, this is the image of a blank, and so NULL. */
        void *const *stand_in = (const void *)lf_image(frame->decoy);
        *(misuse == LF_MISUSE_LIST || misuse == LF_MISUSE_NULL_LIST ? &given.list : &given.source) =
            *stand_in;
    }
    return given;
}

static void bind_made_list(const lf_frame *frame) {
    const lf_list *old = lf_model.named[frame->call.target];
    lf_model.named[frame->call.target] = frame->made;
    if (old != NULL) {
        lf_release_list(old);
    }
}

void lf_release_operands(lf_frame *frame, lf_id result) {
    const lf_op_record *record = lf_record_for(frame->call.op);
    const lf_call *call = &frame->call;
    if (frame->made != NULL) {
        bind_made_list(frame);
    }
    if (record->settle != NULL) {
        record->settle(frame);
    }
    /* Without references, an item that stays in the list is only looked at. */
    if (result != 0 && (lf_op_is(call->op, LF_TAKES_OUT) || lf_tested->elements.retain != NULL)) {
        lf_drop_reference(result, frame->out);
    }
    if (frame->holds_item) {
        lf_let_go(call->item_id);
    } else if (call->item_id != 0) {
        lf_model_unhold(call->item_id);
    }
    if (frame->decoy != 0) {
        lf_let_go(frame->decoy);
    }
    for (lf_index i = frame->handed_over; i < call->fresh_count; i++) {
        lf_let_go(frame->fresh[i]);
    }
}

/* ---- The stages ---- */

void lf_note_numbers(const lf_frame *frame) {
    if (frame->event != NULL) {
        lf_numbers *numbers = &lf_options.progress->numbers;
        numbers->are_known = true;
        memcpy(numbers->each, frame->call.numbers, sizeof numbers->each);
    }
}

void lf_trace_call(const lf_frame *frame) {
    if (frame->event != NULL) {
        frame->event->call = frame->call;
        lf_note_numbers(frame);
    }
}

void lf_call_subject(lf_frame *frame) {
    const lf_op_record *record = lf_record_for(frame->call.op);
    lf_call *call = &frame->call;
    const lf_given given = given_by(frame);
    frame->faults.fault = call->fault;
    frame->faults.traced = frame->event != NULL ? &frame->event->call : NULL;
    lf_faults *outer = lf_faults_swap(&frame->faults);
    frame->calling = true;
    const bool collects = lf_thread.arm_count == 1 && lf_plant_finaliser(frame);
    const int status =
        call->is_statement ? lf_call_as_statement(frame, &given) : record->call(frame, &given);
    if (collects) {
        lf_tested_abilities.nature.collect_soon(0);
    }
    lf_take_turn();
    frame->calling = false;
    lf_faults_swap(outer);
    const bool is_named = status == LF_OK || (status >= LF_NO_MEMORY && status <= LF_NOT_SUPPORTED);
    call->status = is_named ? status : LF_FAILED;
    call->returned = true;
    call->fault_fired = frame->faults.fired;
    call->failures = frame->faults.fired ? frame->faults.allocations - call->fault.ordinal + 1 : 0;
    call->made_id = frame->made != NULL ? frame->made->id : call->made_id;
    lf_trace_call(frame);
}

void lf_ready_call(lf_frame *frame) {
    lf_progress *progress = lf_options.progress;
    frame->out = lf_heap_out(lf_thread.depth);
    if (frame->list != NULL) {
        frame->before = frame->list->seen;
        frame->source_capacity = frame->source != NULL ? frame->source->seen.capacity : 0;
    }
    lf_thread.frame = frame;
    progress->heartbeat++;
    progress->load =
        (uint32_t)(lf_model.slots + frame->call.fresh_count + lf_running.largest_literal);
    progress->place.refusal = frame->absurd ? LF_NO_MEMORY : frame->refusal;
    progress->place.overflows = frame->overflows;
    progress->place.grows = frame->wanted > frame->call.length;
    if (frame->callable != 0) {
        progress->place.callable = frame->callable;
    }
    take_operands(frame, lf_record_for(frame->call.op));
    frame->event = lf_add_event(LF_EVENT_CALL);
    lf_trace_call(frame);
    if (lf_running.display != NULL) {
        lf_display_step(frame);
    }
}

static void perform(lf_frame *frame) {
    const lf_op_record *record = lf_record_for(frame->call.op);
    const uint64_t digest = frame->outer != NULL ? lf_digest_of_list(frame) : 0;
    lf_ready_call(frame);
    lf_call_subject(frame);
    frame->disturbed |= frame->unpredictable;
    if (!frame->absurd && (frame->call.status != LF_OK || lf_outcome_is_open(frame))) {
        lf_options.progress->place.refusal = LF_OK;
    }
    if (frame->outer == NULL) {
        lf_thread.arm_count = 0;
    }
    if (frame->adopted && !frame->disturbed) {
        lf_undo_adoption(frame);
    }

    lf_release_operands(frame, lf_judge(frame, record));
    if (frame->event != NULL) {
        frame->event->call.left_open = frame->forced;
    }
    if (lf_model.notes_edits) {
        lf_age_iterators(frame);
    }
    lf_inspect_after_step(frame, record);
    if (frame->outer != NULL) {
        lf_disturb_open_steps(frame, digest);
    } else if (lf_running.seeks_strays) {
        lf_note_outcome(frame);
    }
    if (lf_running.display != NULL) {
        lf_display_result(frame);
    }
    lf_thread.frame = frame->outer;
}

void lf_reconsider(const lf_frame *frame) {
    lf_place *place = &lf_options.progress->place;
    lf_note_numbers(frame);
    if (frame->absurd && frame->list != NULL) {
        lf_frame again = *frame;
        again.call.length = frame->list->length;
        lf_record_for(again.call.op)->admit(&again);
        place->overflows |= again.overflows;
    } else if (frame->disturbed) {
        place->refusal = LF_OK;
    }
}

void lf_start_frame(lf_frame *frame, const lf_step *step, uint32_t index, bool implied) {
    /* Part by part: for one literal, clang copies the padding too, and stalls on it. */
    *frame = (lf_frame){0};
    frame->call = lf_blank_call(step->op, index);
    frame->step = step;
    frame->rule = &lf_tested_abilities.rules[step->op];
    frame->outer = lf_thread.frame;
    frame->call.implied = implied;
    lf_place *place = &lf_options.progress->place;
    place->step = index;
    place->op = step->op;
    place->implied = implied;
    lf_resolve(step, lf_model.named, frame);
}

void lf_run_implied(lf_step step, uint32_t index) {
    const size_t arm_count = lf_thread.arm_count;
    lf_frame frame;
    lf_start_frame(&frame, &step, index, true);
    perform(&frame);
    lf_thread.arm_count = arm_count;
}

lf_admission lf_prepare(const lf_step *step, uint32_t index) {
    const lf_role *roles = lf_ops[step->op].roles;
    for (size_t i = 0; roles[i] != LF_ROLE_END; i++) {
        const lf_operand *operand = &step->operands[i];
        const bool reads_list = roles[i] == LF_ROLE_LIST || roles[i] == LF_ROLE_SOURCE ||
                                (roles[i] == LF_ROLE_ITEM && operand->form == LF_ITEM_LIST) ||
                                lf_object_names_list(operand, roles[i]);
        if (reads_list && lf_model.named[operand->list] == NULL) {
            if (lf_is_being_rebound(operand->list)) {
                return LF_NOT_APPLICABLE;
            }
            if (lf_model_list_room() == 0 || lf_ledger_room() == 0) {
                return LF_TOO_LARGE;
            }
            lf_run_implied(lf_step_to_make(operand->list, 0), index);
        } else if (operand->value > lf_running.largest_literal && operand->value <= LF_MAX_SIZE &&
                   lf_roles[roles[i]].sizing != LF_NO_SIZE) {
            lf_running.largest_literal = (lf_index)operand->value;
        }
    }
    return LF_ADMITTED;
}

lf_admission lf_admit(lf_frame *frame) {
    if (frame->outer != NULL &&
        (lf_takes_a_name_in_use(frame) || lf_borrower_of_target(frame) != LF_UNNAMED)) {
        return LF_NOT_APPLICABLE;
    }
    const lf_admission admission = lf_record_for(frame->call.op)->admit(frame);
    /* A callee may have left bytes that are no value at all, such as no character. */
    frame->vague |=
        lf_running.seeks_strays &&
        (frame->call.is_statement || lf_op_is(frame->call.op, LF_GIVES_ITEM | LF_SPENDS_ITERATOR));
    return admission != LF_ADMITTED ? admission : lf_admit_objects(frame, frame->call.fresh_count);
}

bool lf_is_avoided(const lf_frame *frame) {
    const lf_circumstances suspect =
        lf_options.suspects != NULL ? lf_options.suspects[lf_entry(frame->call.op, frame->callable)]
                                    : 0;
    if (suspect == 0 || (suspect & lf_circumstances_of(frame)) == 0) {
        return false;
    }
    const lf_step_key key = lf_key_of_step(frame);
    return lf_options.avoids(&key);
}

static void drop_borrowers(const lf_frame *frame) {
    for (uint8_t name; (name = lf_borrower_of_target(frame)) != LF_UNNAMED;) {
        const lf_place place = lf_options.progress->place;
        lf_run_implied(lf_step_to_drop(name), frame->call.step);
        lf_options.progress->place = place;
    }
}

void lf_count_step(const lf_frame *frame, lf_modifiers modifiers) {
    lf_counters *counters = lf_running.counters;
    counters->allocations += frame->faults.allocations;
    counters->unseen_allocations += frame->faults.unseen;
    if (frame->call.status == LF_NOT_SUPPORTED) {
        counters->declined[frame->call.op]++;
        lf_note_fate(frame->call.step, LF_DECLINED);
        return;
    }
    const lf_list *list = lf_result_list(frame);
    counters->steps++;
    counters->items += list != NULL ? (uint64_t)list->length : 0;
    counters->ops[frame->call.op]++;
    counters->faults_armed += frame->call.fault.ordinal != 0;
    if (frame->faults.fired) {
        counters->faults_fired++;
        lf_count_modifier(modifiers.fault);
    }
    if (frame->call.misuse != LF_UNNAMED) {
        lf_count_modifier(modifiers.misuse);
    }
    if (frame->call.is_statement) {
        lf_count_modifier(modifiers.statement);
    }
    lf_note_step(frame);
}

void lf_run_step(uint32_t index, lf_modifiers modifiers) {
    const lf_step *step = &lf_running.program->steps[index];
    if (lf_lacks(&lf_tested_abilities, step) != NULL) {
        lf_note_fate(index, LF_LACKING);
        return;
    }
    lf_frame frame;
    lf_admission admission = lf_prepare(step, index);
    if (admission == LF_ADMITTED) {
        lf_start_frame(&frame, step, index, false);
        lf_apply_modifiers(&frame, modifiers);
        admission = lf_admit(&frame);
    }
    if (admission != LF_ADMITTED) {
        lf_note_left_out(index, admission);
    } else if (!lf_is_avoided(&frame)) {
        lf_note_fate(index, LF_RAN);
        if (lf_model.notes_edits) {
            drop_borrowers(&frame);
        }
        perform(&frame);
        lf_count_step(&frame, modifiers);
    }
}
