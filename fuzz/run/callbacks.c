/* Where the subject calls back into the program. */
#include "run/display.h"
#include "run/features.h"
#include "run/inspect.h"
#include "run/model/order.h"
#include "run/model/stop.h"
#include "run/model/turns.h"
#include "run/model/view.h"
#include "run/step.h"

#include <string.h>

enum { SPARE_CALLBACKS = 1000, CALLBACKS_PER_SLOT = 100 };

static void trace_arm(lf_event_kind kind, const lf_arm *arm) {
    lf_event *event = lf_add_event(kind);
    if (event != NULL) {
        event->callback = arm->callback;
        event->ordinal = arm->ordinal;
        event->answer = arm->answer;
    }
}

/* A list that takes elements over may have these by now, or may not. So while actions run, the
 * harness does not count itself among their owners. */
static void change_holds_on_operands(const lf_frame *frame, void (*change)(lf_id id)) {
    if (lf_tested->elements.ownership == LF_COPIES || !frame->calling) {
        return;
    }
    if (frame->holds_item) {
        change(frame->call.item_id);
    }
    for (lf_index i = frame->handed_over; i < frame->call.fresh_count; i++) {
        change(frame->fresh[i]);
    }
}

static void run_actions(lf_frame *frame, const lf_arm *arm) {
    lf_note_trigger();
    change_holds_on_operands(frame, lf_model_unhold);
    lf_inspect_in_callback(frame);
    const lf_index length_before = frame->list != NULL ? frame->list->length : 0;
    const bool was_marked = frame->calling && frame->list != NULL &&
                            lf_op_is(frame->call.op, LF_SORTS) && frame->list->seen.capacity == -1;
    const lf_place place = lf_options.progress->place;
    lf_faults *faults = lf_faults_swap(NULL);
    lf_thread.depth++;
    for (uint32_t i = 0; i < arm->actions && !lf_cut_short(); i++) {
        lf_run_step(arm->step + 1 + i, (lf_modifiers){0});
    }
    lf_thread.depth--;
    change_holds_on_operands(frame, lf_model_hold);
    lf_faults_swap(faults);
    lf_options.progress->place = place;
    lf_reconsider(frame);
    if (was_marked && arm->callback != LF_ON_DESTROY) {
        frame->changed_in_sort |= frame->list->seen.capacity != -1;
    }
    lf_note_callback(frame, arm, length_before);
}

static int fire(lf_frame *frame, const lf_arm *arm) {
    lf_options.progress->place.callback = arm->callback;
    lf_count_modifier(&lf_running.program->steps[arm->step]);
    trace_arm(LF_EVENT_ENTER, arm);
    if (lf_running.display != NULL) {
        lf_display_callback(arm);
    }
    if (arm->actions > 0) {
        run_actions(frame, arm);
    }
    trace_arm(LF_EVENT_LEAVE, arm);
    frame->answered_error |= arm->answer == LF_ERROR;
    /* One "not implemented" changes nothing: the reflected call gives the natural answer. */
    if (arm->answer == LF_NOT_IMPLEMENTED) {
        frame->deferrals++;
    }
    frame->forced |= arm->answer == LF_TRUE || arm->answer == LF_FALSE || frame->deferrals > 1;
    return arm->answer;
}

/* The arm that the next such callback fires, or NULL. */
static const lf_arm *arm_for(lf_callback callback) {
    for (const lf_arm *arm = lf_thread.arms; arm < lf_thread.arms + lf_thread.arm_count; arm++) {
        if ((arm->callback == callback || arm->callback == LF_ON_ANY) &&
            arm->ordinal == lf_thread.callbacks[arm->callback] + 1) {
            return arm;
        }
    }
    return NULL;
}

bool lf_is_about_to_fire(lf_callback callback) {
    return arm_for(callback) != NULL;
}

/* Returns the answer that the program gives, or LF_NATURAL. */
static int visit(lf_callback callback) {
    lf_frame *frame = lf_thread.frame;
    lf_offer_turn();
    if (frame == NULL || !lf_tested->reentrant) {
        return LF_NATURAL;
    }
    if (frame->calling && frame->list != NULL && !lf_are_turns_on &&
        !lf_tested_abilities.nature.has_costly_view) {
        lf_view view;
        lf_view_shape(frame->list, &view);
    }
    const lf_arm *arm = arm_for(callback);
    const uint32_t ordinal = ++lf_thread.callbacks[callback];
    lf_thread.callbacks[LF_ON_ANY]++;
    if (arm == NULL) {
        return LF_NATURAL;
    }
    const lf_arm as_fired = {callback, ordinal, lf_possible_answer(callback, arm->answer),
                             arm->step, arm->actions};
    return lf_options.act != NULL ? lf_options.act((size_t)(arm - lf_thread.arms))
                                  : fire(frame, &as_fired);
}

/* An object gives the same answer for ever, and a callee that reads it to its end is not to blame.
 */
int lf_on_protocol(lf_callback callback) {
    const int answer = visit(callback);
    const bool is_endless =
        lf_thread.calling_out &&
        lf_thread.callbacks[LF_ON_ANY] >
            SPARE_CALLBACKS + CALLBACKS_PER_SLOT * (uint64_t)lf_options.progress->load;
    return is_endless ? lf_possible_answer(callback, LF_ERROR) : answer;
}

/* Whoever calls back must keep the elements alive until the callback is over. */
static int visit_elements(lf_callback callback, lf_id self, lf_id other) {
    lf_take_turn();
    lf_require_alive(self, "callbacks on a dead element");
    lf_require_alive(other, "callbacks on a dead element");
    const int answer = visit(callback);
    if (lf_thread.arm_count > 0 || lf_are_turns_on) {
        lf_require_alive(self, "deaths during the element's own callback");
        lf_require_alive(other, "deaths during the element's own callback");
    }
    return answer;
}

lf_answer lf_on_compare(lf_id self, lf_id other, lf_comparison comparison) {
    const int answer = visit_elements(comparison <= LF_NE ? LF_ON_EQUAL : LF_ON_ORDER, self, other);
    if (answer != LF_NATURAL) {
        return (lf_answer)answer;
    }
    const bool is_foreign = other == 0 && lf_tested->elements.lists;
    return is_foreign ? LF_NOT_IMPLEMENTED : lf_compare_elements(self, other, comparison);
}

lf_answer lf_on_repr(lf_id self) {
    return visit_elements(LF_ON_REPR, self, 0) == LF_ERROR ? LF_ERROR : LF_TRUE;
}

lf_answer lf_on_key(const void *element, void *out) {
    const lf_id id = lf_identify(element);
    if (visit_elements(LF_ON_KEY, id, 0) == LF_ERROR) {
        return LF_ERROR;
    }
    lf_violation violation;
    if (!lf_check_result("keys asked for beyond one an item", 0,
                         ++lf_thread.frame->number > lf_thread.frame->call.length &&
                             !lf_are_turns_on,
                         &violation)) {
        lf_fail(&violation, (lf_claim){0});
    }
    lf_pause_faults();
    const lf_id key = lf_ledger_make_element(LF_PLAIN, lf_key_of(id));
    lf_resume_faults();
    lf_model_unhold(key);
    memcpy(out, lf_image(key), lf_running.width);
    return LF_TRUE;
}

lf_answer lf_on_hint(lf_index *hint) {
    const int answer = visit(LF_ON_ITERATOR);
    const lf_call *call = &lf_thread.frame->call;
    *hint = call->numbers[1].value;
    if (answer == LF_ERROR) {
        return LF_ERROR;
    }
    const bool has_hint = lf_op_has_role(call->op, LF_ROLE_HINT) && call->numbers[1].given;
    return has_hint && answer != LF_NOT_IMPLEMENTED ? LF_TRUE : LF_NOT_IMPLEMENTED;
}

lf_answer lf_on_next(void *out) {
    const int answer = visit(LF_ON_ITERATOR);
    lf_frame *frame = lf_thread.frame;
    if (answer == LF_ERROR) {
        return LF_ERROR;
    }
    if (answer == LF_FALSE || frame->handed_over == frame->call.fresh_count) {
        return LF_FALSE;
    }
    memcpy(out, lf_image(frame->fresh[frame->handed_over]), lf_running.width);
    lf_hand_over_fresh(frame);
    return LF_TRUE;
}

lf_answer lf_on_index(void) {
    return visit(LF_ON_INDEX) == LF_ERROR ? LF_ERROR : LF_TRUE;
}

void lf_on_destroy(lf_id self) {
    lf_take_turn();
    lf_require_alive(self, "releases of a dead element");
    lf_objects[self].dead = true;
    visit(LF_ON_DESTROY);
}

bool lf_wants_index_objects(void) {
    return lf_thread.frame->call.index_objects;
}

void lf_give_text(const char *text, size_t length) {
    /* Anything longer than the model's text is wrong already. */
    const size_t most = (size_t)LF_MAX_SLOTS * 24;
    lf_take_turn();
    lf_frame *frame = lf_thread.frame;
    frame->text_length = length < most ? length : most;
    char *copy = memcpy(lf_scratch(frame->text_length + 1, 1), text, frame->text_length);
    copy[frame->text_length] = '\0';
    frame->text = copy;
}
