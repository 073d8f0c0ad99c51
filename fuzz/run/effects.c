/* The record of an adapter's own ops. A stated effect is a row of built-in steps, whose records
 * admit and predict it part by part. */
#include "program/own_ops.h"
#include "run/model/adopt.h"
#include "run/model/edit.h"
#include "run/ops/calls.h"
#include "run/ops/limits.h"
#include "run/records.h"
#include "run/resolve.h"

static bool is_number(lf_role role) {
    return lf_roles[role].syntax == LF_SYNTAX_NUMBER;
}

static void start_part(lf_frame *part, const lf_frame *whole, const lf_effect_step *given,
                       lf_list *const *lists) {
    lf_step step = given->step;
    for (size_t i = 0; i < LF_MAX_OPERANDS; i++) {
        if (given->borrowed[i] != LF_NOT_BORROWED) {
            const lf_index number = lf_size_meant(whole->call.numbers[given->borrowed[i]].value);
            step.operands[i].value = lf_saturated_sum(number, (lf_index)step.operands[i].value);
        }
    }
    *part = (lf_frame){.call = lf_blank_call(step.op, whole->call.step),
                       .rule = whole->rule,
                       .outer = whole->outer,
                       .fresh = whole->fresh};
    lf_resolve(&step, lists, part);
    part->made = lf_op_is(step.op, LF_MAKES_LIST) ? lists[LF_EFFECT_MADE] : NULL;
    part->call.item_id = whole->call.item_id;
    part->call.status = whole->call.status;
}

/* The adapter must be given the slot that the model means, where a step wraps its number. */
static void take_back_slots(lf_frame *whole, const lf_frame *part, const lf_effect_step *given) {
    const lf_op op = given->step.op;
    const lf_bound *number = part->call.numbers;
    for (size_t i = 0; lf_ops[op].roles[i] != LF_ROLE_END; i++) {
        if (given->borrowed[i] != LF_NOT_BORROWED &&
            lf_op_is(op, LF_PASSES_OWN_SLOT | LF_CHANGES_SOURCE) && whole->refusal == LF_OK) {
            whole->call.numbers[given->borrowed[i]].value =
                number->value - (lf_index)given->step.operands[i].value;
        }
        number += is_number(lf_ops[op].roles[i]);
    }
}

/* It goes through the parts with lists that have only their lengths. */
static lf_admission admit_parts(lf_frame *frame, const lf_effect *effect) {
    lf_list list = frame->list != NULL ? *frame->list : (lf_list){0};
    lf_list source = frame->source != NULL ? *frame->source : (lf_list){0};
    lf_list made = {.seen.capacity = LF_NOT_SHOWN};
    lf_list *const lists[] = {&list, frame->source == frame->list ? &list : &source, &made};
    for (size_t i = 0; i < effect->count && frame->refusal == LF_OK; i++) {
        lf_frame part;
        start_part(&part, frame, &effect->steps[i], lists);
        const bool walks_lists = lf_model.nested && lf_op_walks_items(part.call.op);
        const lf_admission admission = walks_lists ? LF_NOT_APPLICABLE : lf_admit_by_lengths(&part);
        if (admission != LF_ADMITTED) {
            return admission;
        }
        frame->refusal = part.refusal;
        frame->absurd = part.absurd;
        frame->overflows = part.overflows;
        frame->wanted = part.wanted > frame->wanted ? part.wanted : frame->wanted;
        take_back_slots(frame, &part, &effect->steps[i]);
    }
    frame->call.new_length = lf_op_is(frame->call.op, LF_MAKES_LIST) ? made.length : list.length;
    return LF_ADMITTED;
}

/* With no rule, an index is within the list; or at its end, if an effect can tell when that is. */
static bool admit_index(const lf_frame *frame, lf_index *index, bool is_stated) {
    const lf_index length = frame->call.length;
    if (*index < 0 && lf_tested->negatives == LF_NEVER_NEGATIVE) {
        *index += length;
    }
    const lf_index meant =
        *index < 0 && lf_tested->negatives == LF_FROM_END ? *index + length : *index;
    return frame->rule->out_of_range == LF_FORBIDDEN
               ? meant >= 0 && meant < length + is_stated
               : *index >= 0 || lf_tested->negatives != LF_NEVER_NEGATIVE;
}

static lf_admission admit_own(lf_frame *frame) {
    const lf_effect *effect = lf_effect_of(frame->call.op);
    const bool may_be_absurd = effect->is_stated && lf_tested->survives_no_memory;
    lf_index most_added = 1 + (frame->source != NULL ? frame->source->length : 0);
    lf_bound *number = frame->call.numbers;
    for (const lf_role *role = lf_ops[frame->call.op].roles; *role != LF_ROLE_END; role++) {
        const lf_index size = is_number(*role) ? lf_size_meant(number->value) : 0;
        if (*role == LF_ROLE_INDEX ? !admit_index(frame, &number->value, effect->is_stated)
                                   : size < 0) {
            return LF_NOT_APPLICABLE;
        }
        if (*role == LF_ROLE_AMOUNT || (*role == LF_ROLE_SIZE && !may_be_absurd)) {
            most_added = lf_saturated_sum(most_added, size);
        }
        frame->call.fresh_count = *role == LF_ROLE_AMOUNT ? size : frame->call.fresh_count;
        number += is_number(*role);
    }
    if (effect->is_stated) {
        return most_added <= lf_item_limit() ? admit_parts(frame, effect) : LF_TOO_LARGE;
    }
    /* It may double its list. */
    const lf_admission admission = lf_admit_growth(
        frame, frame->call.length, lf_saturated_sum(most_added, frame->call.length));
    frame->call.new_length = frame->call.length;
    return admission;
}

static int call_own(lf_frame *frame, const lf_given *given) {
    const lf_op op = frame->call.op;
    const lf_bound *numbers = frame->call.numbers;
    const lf_operands operands = {
        given->source,
        {numbers[0].value, numbers[1].value, numbers[2].value, numbers[3].value},
        lf_op_has_role(op, LF_ROLE_AMOUNT) ? NULL : given->item,
        frame->out,
        &frame->handle};
    const int status =
        lf_call_with_fresh(frame, &lf_tested->own_ops[op - LF_FIRST_OWN_OP], given->list, operands);
    if (lf_op_is(op, LF_STORES_ITEM)) {
        lf_after_storing(frame, status);
    }
    return lf_op_is(op, LF_MAKES_LIST) ? lf_after_making(frame, status) : status;
}

static lf_outcome predict_own(lf_frame *frame) {
    const lf_effect *effect = lf_effect_of(frame->call.op);
    if (!effect->is_stated) {
        lf_adopt_rearrangement(frame);
        return (lf_outcome){.status = frame->call.status};
    }
    lf_list *const lists[] = {frame->list, frame->source, frame->made};
    lf_outcome outcome = LF_DONE;
    for (size_t i = 0; i < effect->count && outcome.status == LF_OK; i++) {
        const lf_op_record *record = lf_record_for(effect->steps[i].step.op);
        lf_frame part;
        start_part(&part, frame, &effect->steps[i], lists);
        record->admit(&part);
        const lf_outcome of_part = record->predict(&part);
        lf_drop_overflow(lf_result_list(&part));
        outcome.status = of_part.status;
        outcome.item = lf_op_is(part.call.op, LF_GIVES_ITEM) ? of_part.item : outcome.item;
        if (record->verify != NULL && frame->call.status == of_part.status) {
            record->verify(&part);
        }
    }
    return outcome;
}

LF_RECORD(own_ops, admit_own, call_own, predict_own);
