/* The ops that hand lists to other code, and `fill`, which gives them items to match. Nothing is
 * predicted of such code: the model takes over whatever it leaves in the lists. */
#include "program/arguments.h"
#include "run/model/edit.h"
#include "run/model/stop.h"
#include "run/model/turns.h"
#include "run/model/view.h"
#include "run/ops/calls.h"
#include "run/ops/limits.h"

#include <string.h>

static void *object_of(lf_id id) {
    return *(void *const *)(const void *)lf_image(id);
}

static void *handle_of(uint8_t name) {
    return lf_model.named[name] != NULL ? lf_model.named[name]->handle : NULL;
}

static lf_id make_object(const lf_operand *operand, int64_t number) {
    void *object = lf_tested->calls->make(operand, number, handle_of(operand->list));
    /* Any other may be shared with the interpreter, and even be immortal. */
    const bool is_its_own = operand->shape != LF_BARE || operand->protocols != 0 ||
                            (operand->form == LF_CORE_ITEM && !lf_holds_values()) ||
                            operand->form == LF_CORE_OBJECT;
    lf_model.nested |= operand->form == LF_CORE_NAMED;
    /* Steering tells items of different sorts apart by this value. */
    return lf_ledger_add_object(object, is_its_own, operand->form * LF_SHAPES + operand->shape);
}

/* ---- fill ---- */

static lf_admission admit_fill(lf_frame *frame) {
    const lf_operand *object = &frame->step->operands[2];
    frame->call.first_value = object->form != LF_CORE_WORD ? (lf_index)object->value : 0;
    return lf_admit_fresh(frame, frame->call.length, frame->call.numbers[0].value);
}

static void make_items(lf_frame *frame) {
    const lf_operand *object = &frame->step->operands[2];
    const char *word = object->form == LF_CORE_WORD && lf_holds_values()
                           ? lf_name_text((lf_name)object->value)
                           : NULL;
    for (lf_index i = 0; i < frame->call.fresh_count; i++) {
        const int64_t number =
            word != NULL ? word[(size_t)i % strlen(word)] : lf_fresh_value(&frame->call, i);
        frame->fresh[i] = lf_holds_values() ? lf_ledger_make_element(LF_PLAIN, number)
                                            : make_object(object, number);
    }
}

static int call_fill(lf_frame *frame, const lf_given *given) {
    return lf_append_fresh(frame, given->list);
}

LF_RECORD(fill, admit_fill, call_fill, lf_predict_fresh_appended, .make_fresh = make_items);

/* ---- call, keep and use ---- */

static bool repeats_a_keyword(const lf_operand *arguments, size_t place) {
    bool found = false;
    for (size_t i = 0; i < place; i++) {
        found |= arguments[place].keyword != 0 && arguments[i].keyword == arguments[place].keyword;
    }
    return found;
}

/* A result could be anything, such as a function that no program may call. So it is only the
 * receiver of a listed method, unless both it and the callable are from what --module names. */
static bool may_be_given_result(const lf_callable *callable, size_t place) {
    const lf_calls *calls = lf_tested->calls;
    if (lf_model.kept == NULL) {
        return false;
    }
    if (place == 0 && callable->owner != 0) {
        return calls->is_instance(lf_model.kept, callable->owner);
    }
    return lf_modules != NULL && callable->is_target &&
           lf_callables[calls->class_of(lf_model.kept)].is_target;
}

static lf_admission admit_call(lf_frame *frame) {
    const lf_operand *arguments = frame->step->operands + 1;
    frame->callable = lf_callable_of(frame->step);
    frame->unpredictable = true;
    const lf_callable *callable = &lf_callables[frame->callable];
    if (frame->callable == 0 || frame->outer != NULL ||
        (callable->is_hidden && (callable->is_class || arguments->form != LF_CORE_RESULT))) {
        return LF_NOT_APPLICABLE;
    }
    for (size_t i = 0, count = lf_count_arguments(frame->step); i < count; i++) {
        if (repeats_a_keyword(arguments, i) ||
            (arguments[i].form == LF_CORE_RESULT && !may_be_given_result(callable, i))) {
            return LF_NOT_APPLICABLE;
        }
        frame->call.fresh_count += lf_is_made_for_the_call(&arguments[i]);
    }
    return LF_ADMITTED;
}

static void make_arguments(lf_frame *frame) {
    const lf_operand *argument = frame->step->operands + 1;
    for (lf_index made = 0; made < frame->call.fresh_count; argument++) {
        if (lf_is_made_for_the_call(argument)) {
            frame->fresh[made++] = make_object(argument, argument->value);
        }
    }
}

/* Gives up a spare reference, which has kept the object alive if the callee released one that it
 * had only borrowed. */
static void check_and_let_go(lf_id id) {
    const lf_object *object = &lf_objects[id];
    lf_violation violation;
    if (object->count != NULL &&
        !lf_check_owner_count(lf_count_of(object) - 1, object->holds - 1, false, &violation)) {
        lf_fail(&violation, (lf_claim){.kind = LF_CLAIM_OWNERS, .id = id});
    }
    lf_let_go(id);
}

static void note_callbacks(lf_reply *reply) {
    reply->callbacks = lf_thread.callbacks[LF_ON_ANY];
    for (lf_callback callback = 0; callback < LF_ON_ANY && reply->callbacks > 0; callback++) {
        reply->protocols |= lf_thread.callbacks[callback] > 0 ? LF_PROTOCOL(callback) : 0;
    }
}

static int take_result(lf_frame *frame, void *result, lf_reply *reply) {
    const bool keeps = !lf_op_is(frame->call.op, LF_USES_RESULT);
    if (!keeps && !reply->gave_scalar) {
        frame->call.uses_result = true;
        if (frame->event != NULL) {
            frame->event->call.uses_result = true;
        }
        return lf_tested->calls->use(result, handle_of(0), reply);
    }
    void *unwanted = keeps ? lf_model.kept : result;
    lf_model.kept = keeps ? result : lf_model.kept;
    if (unwanted != NULL) {
        lf_tested->destroy(unwanted);
    }
    return LF_OK;
}

static int after_calling_out(int status, const lf_reply *reply) {
    lf_thread.calling_out = false;
    if (status != LF_OK) {
        lf_give_text(reply->message, strlen(reply->message));
    }
    lf_running.last_call = lf_options.progress->place;
    return status;
}

static int call_out(lf_frame *frame, const lf_given *given) {
    (void)given;
    const lf_operand *operands = frame->step->operands + 1;
    const size_t count = lf_count_arguments(frame->step);
    void *arguments[LF_MAX_ARGUMENTS];
    lf_id lists[LF_MAX_ARGUMENTS];
    size_t list_count = 0;
    for (size_t i = 0, made = 0; i < count; i++) {
        if (operands[i].form == LF_CORE_RESULT) {
            arguments[i] = lf_model.kept;
            continue;
        }
        const lf_id id = lf_is_made_for_the_call(&operands[i])
                             ? frame->fresh[made++]
                             : (lists[list_count++] = lf_model.named[operands[i].list]->id);
        lf_take_hold(id);
        arguments[i] = object_of(id);
    }

    lf_reply reply = {.step = frame->call.step};
    void *result = NULL;
    lf_thread.calling_out = true;
    int status = lf_tested->calls->call(frame->step, arguments, handle_of(0), &result, &reply);
    lf_take_turn();
    reply.status = status;
    note_callbacks(&reply);
    /* In a thread, it may be a list that the other is in the middle of changing. */
    if (result != NULL && !lf_are_turns_on && lf_tested->calls->is_list(result)) {
        lf_view_buffer(&(lf_list){.handle = result}, &(lf_view){0});
    }
    /* As in a script, the arguments are gone before the result is used. */
    while (frame->handed_over < frame->call.fresh_count) {
        const lf_id id = frame->fresh[frame->handed_over++];
        check_and_let_go(id);
        lf_let_go(id);
    }
    status = result != NULL ? take_result(frame, result, &reply) : status;
    lf_take_turn();
    while (list_count > 0) {
        check_and_let_go(lists[--list_count]);
    }

    if (!reply.gave_builtin && result != NULL) {
        note_callbacks(&reply);
    }
    reply.allocations = frame->faults.allocations;
    if (lf_running.on_reply != NULL && lf_thread.arm_count == 0 && frame->call.fault.ordinal == 0 &&
        !lf_are_turns_on) {
        lf_running.on_reply(&reply);
    }
    return after_calling_out(status, &reply);
}

LF_RECORD(call, admit_call, call_out, lf_predict_no_change, .make_fresh = make_arguments);
LF_RECORD(keep, admit_call, call_out, lf_predict_no_change, .make_fresh = make_arguments);

static lf_admission admit_use(lf_frame *frame) {
    frame->callable = lf_options.progress->place.callable;
    frame->unpredictable = true;
    return lf_model.kept != NULL && frame->outer == NULL ? LF_ADMITTED : LF_NOT_APPLICABLE;
}

static int call_use(lf_frame *frame, const lf_given *given) {
    (void)given;
    void *result = lf_model.kept;
    lf_reply reply = {0};
    lf_model.kept = NULL;
    frame->unpredictable = lf_thread.calling_out = true;
    return after_calling_out(take_result(frame, result, &reply), &reply);
}

LF_RECORD(use, admit_use, call_use, lf_predict_no_change);

/* ---- empty ---- */

static lf_admission admit_empty(lf_frame *frame) {
    const lf_frame *outer = frame->outer;
    return outer != NULL && lf_calls_out(outer->step) && outer->handed_over == 0
               ? LF_ADMITTED
               : LF_NOT_APPLICABLE;
}

static int call_empty(lf_frame *frame, const lf_given *given) {
    (void)given;
    const lf_frame *outer = frame->outer;
    const lf_operand *argument = outer->step->operands + 1;
    for (lf_index made = 0; made < outer->call.fresh_count; argument++) {
        if (lf_can_be_emptied(argument)) {
            lf_tested->calls->empty(object_of(outer->fresh[made]));
        }
        made += lf_is_made_for_the_call(argument);
    }
    if (lf_model.kept != NULL) {
        lf_tested->calls->release_view(lf_model.kept);
    }
    return LF_OK;
}

LF_RECORD(empty, admit_empty, call_empty, lf_predict_no_change);
