#include "run/judge.h"

#include "run/model/adopt.h"
#include "run/model/edit.h"
#include "run/model/stop.h"
#include "run/model/view.h"

/* LF_FAILED on either side fits every error. */
static void require_status(const lf_frame *frame, lf_status expected) {
    const lf_status actual = frame->call.status;
    if (actual == expected ||
        (actual != LF_OK && expected != LF_OK && (actual == LF_FAILED || expected == LF_FAILED))) {
        return;
    }
    lf_violation violation;
    lf_check_result("the status", expected, actual, &violation);
    lf_claim claim = {.kind = LF_CLAIM_STATUS};
    if (expected == LF_FAILED) {
        claim = (lf_claim){.kind = LF_CLAIM_STATUS, .relation = "!=", .expected = LF_OK};
    }
    lf_fail_with(&violation, claim, (lf_found){.text = lf_status_name(actual)});
}

static bool an_allocation_failed(const lf_frame *frame) {
    /* Only a step on very long lists has any business asking for more than the cap. */
    const bool is_large =
        lf_model.slots + frame->call.fresh_count > lf_running.absurd_length / 64 ||
        frame->wanted > lf_running.absurd_length / 64;
    return frame->faults.fired || frame->absurd || (frame->faults.refused && is_large);
}

static bool gave_negative_hint(const lf_frame *frame) {
    return frame->call.numbers[1].value < 0 && lf_op_has_role(frame->call.op, LF_ROLE_HINT);
}

static lf_outcome predict(lf_frame *frame, const lf_op_record *record) {
    const uint8_t misuse = frame->call.misuse;
    if (misuse != LF_UNNAMED) {
        return (lf_outcome){.status = misuse == LF_MISUSE_SOURCE ? LF_FAILED : LF_BAD_CALL};
    }
    if (frame->refusal != LF_OK) {
        return (lf_outcome){.status = frame->refusal};
    }
    /* If it should have made a list and did not, the status is wrong and there is no more to say.
     */
    if (frame->made == NULL && lf_op_is(frame->call.op, LF_MAKES_LIST)) {
        return LF_DONE;
    }
    const lf_outcome outcome = record->predict(frame);
    lf_drop_overflow(lf_result_list(frame));
    return outcome;
}

static void keep_appended_part(lf_frame *frame, const lf_op_record *record) {
    lf_list *list = frame->list;
    const lf_index before = list->length;
    lf_view view;
    lf_view_shape(list, &view);
    if (view.length < before) {
        lf_violation violation;
        lf_violate(&violation, LF_CHECK_FAILURE_CONTRACT, "ob_size", ">=", before, view.length);
        lf_fail(&violation, (lf_claim){.kind = LF_CLAIM_SIZE, .list_id = list->id});
    }
    predict(frame, record);
    if (view.length < list->length) {
        lf_erase_ids(list, view.length, list->length - view.length);
    }
}

/* Moves the model to the state that the contract allows and the list is nearest to. */
static void apply_failure_contract(lf_frame *frame, const lf_op_record *record) {
    frame->interrupted = true;
    /* Any error will do, such as one that the arguments deserve anyway. But "bad call" blames the
     * caller, who made no mistake. */
    if (frame->call.status == LF_BAD_CALL && frame->refusal != LF_BAD_CALL) {
        require_status(frame, frame->answered_error ? LF_CALLBACK_FAILED : LF_NO_MEMORY);
    }
    const lf_contract contract = frame->contract ? frame->contract : frame->rule->on_failure;
    const bool changes_source = lf_op_is(frame->call.op, LF_CHANGES_SOURCE);
    if (contract == LF_UNCHANGED || frame->list == NULL ||
        (lf_holds_model(frame->list) && (!changes_source || lf_holds_model(frame->source)))) {
        return;
    }
    if (contract == LF_PERMUTED && !changes_source) {
        lf_adopt_permutation(frame->list);
    } else if (contract == LF_ANY_VALID || frame->vague || lf_longest(frame->list) < PTRDIFF_MAX ||
               (changes_source && contract != LF_MAYBE_DONE)) {
        frame->forced = true;
    } else if (contract == LF_PARTLY_APPENDED) {
        keep_appended_part(frame, record);
    } else {
        predict(frame, record);
    }
}

static void require_result(const lf_frame *frame, const lf_outcome *expected) {
    const lf_op op = frame->call.op;
    lf_violation violation;
    if (lf_op_is(op, LF_GIVES_NUMBER | LF_GIVES_TRUTH) &&
        !lf_check_result("the result", expected->number, frame->number, &violation)) {
        lf_fail(&violation, (lf_claim){.kind = LF_CLAIM_NUMBER});
    }
    if (lf_op_is(op, LF_GIVES_ITEM) && !lf_slot_holds(frame->out, expected->item)) {
        lf_check_result("the item returned", expected->item, -1, &violation);
        lf_fail_with(&violation, (lf_claim){.kind = LF_CLAIM_ITEM, .id = expected->item},
                     (lf_found){.slot = frame->out});
    }
}

static lf_id judge_exactly(lf_frame *frame, const lf_op_record *record) {
    const bool misused = frame->call.misuse != LF_UNNAMED;
    if (!misused && frame->refusal == LF_OUT_OF_RANGE && frame->rule->out_of_range == LF_IGNORED) {
        return 0;
    }
    const lf_outcome expected = predict(frame, record);
    require_status(frame, expected.status);
    if (expected.status == LF_OK) {
        require_result(frame, &expected);
    }
    if (!misused && record->verify != NULL) {
        record->verify(frame);
    }
    return expected.item;
}

static lf_id live_result_of(const lf_frame *frame) {
    const lf_call *call = &frame->call;
    lf_id id = 0;
    lf_violation violation;
    /* An item that was only looked at may have gone since. */
    const bool is_owned = lf_op_is(call->op, LF_TAKES_OUT) || lf_tested->elements.retain != NULL;
    if (!lf_op_is(call->op, LF_GIVES_ITEM) || call->status != LF_OK) {
        return 0;
    }
    /* A call in the other thread may have put it there. */
    const bool known = lf_ledger_find(frame->out, &id) ||
                       (lf_running.calls_out && lf_adopt_object(frame->out, false, &id));
    if (!lf_check_element_is_alive("returns of a dead element",
                                   known && (!is_owned || lf_is_alive(id)), &violation)) {
        /* An object that counts its owners shows it when it is released. */
        const lf_claim_kind kind = lf_holds_values()                    ? LF_CLAIM_STEADY
                                   : lf_tested->elements.retain != NULL ? LF_CLAIM_NONE
                                                                        : LF_CLAIM_ANY_ITEM;
        lf_fail(&violation, (lf_claim){kind, .id = id});
    }
    return id;
}

/* Only what must hold whatever the callbacks did. */
static lf_id judge_loosely(lf_frame *frame) {
    const lf_call *call = &frame->call;
    if (frame->changed_in_sort) {
        require_status(frame, LF_FAILED);
    }
    if (lf_op_is(call->op, LF_SORTS) && !frame->disturbed) {
        lf_adopt_permutation(frame->list);
    }
    return live_result_of(frame);
}

/* Any ordinary error is a fine outcome. "Bad call" is the interpreter's word that some code has
 * broken its rules. */
static void require_ordinary_outcome(const lf_frame *frame) {
    lf_violation violation;
    if (frame->call.status == LF_BAD_CALL) {
        lf_violate(&violation, LF_CHECK_RESULT, "the status", "!=", LF_BAD_CALL, LF_BAD_CALL);
        lf_fail_with(
            &violation, (lf_claim){.kind = LF_CLAIM_STATUS},
            (lf_found){.text = frame->text != NULL ? frame->text : lf_status_name(LF_BAD_CALL)});
    }
}

lf_id lf_judge_part(const lf_frame *frame) {
    if (lf_tested->calls != NULL) {
        require_ordinary_outcome(frame);
    }
    return live_result_of(frame);
}

lf_id lf_judge(lf_frame *frame, const lf_op_record *record) {
    if (frame->unpredictable) {
        require_ordinary_outcome(frame);
        return 0;
    }
    const lf_status status = frame->call.status;
    if (status == LF_NOT_SUPPORTED) {
        frame->forced |= frame->contract == LF_ANY_VALID;
        /* An op of many calls keeps what those before the last have done. */
        if (lf_op_is(frame->call.op, LF_MANY_CALLS) && !lf_outcome_is_open(frame) &&
            frame->rule->on_failure == LF_PARTLY_APPENDED) {
            keep_appended_part(frame, record);
        }
        return 0;
    }
    lf_violation violation;
    if (status == LF_NO_MEMORY &&
        !lf_check_no_memory(true, an_allocation_failed(frame), &violation)) {
        lf_fail(&violation,
                (lf_claim){.kind = LF_CLAIM_STATUS, .relation = "!=", .expected = LF_NO_MEMORY});
    }
    /* An object's callback may be one whose error has nowhere to go, as when a buffer is released.
     */
    if (frame->answered_error && !lf_running.calls_out) {
        require_status(frame, LF_FAILED);
    }
    if (frame->disturbed || frame->forced) {
        return judge_loosely(frame);
    }
    /* A refusal is an error that has no other name, and it changes nothing. */
    if (status == LF_FAILED && !an_allocation_failed(frame) && lf_may_be_exported(frame)) {
        frame->interrupted = true;
        frame->forced = frame->adopted; /* an action may have made the export half way through */
        return 0;
    }
    if (status != LF_OK && frame->call.misuse == LF_UNNAMED &&
        (an_allocation_failed(frame) || frame->answered_error || gave_negative_hint(frame))) {
        apply_failure_contract(frame, record);
        return 0;
    }
    return frame->vague && frame->call.misuse == LF_UNNAMED ? judge_loosely(frame)
                                                            : judge_exactly(frame, record);
}
