#include "run/modifiers.h"

void lf_count_modifier(const lf_step *modifier) {
    lf_running.counters->ops[modifier->op]++;
    lf_note_fate((uint32_t)(modifier - lf_running.program->steps), LF_RAN);
}

static void leave_out(uint32_t index, uint32_t actions, lf_fate fate) {
    for (uint32_t i = index; i <= index + actions; i++) {
        lf_note_fate(i, fate);
    }
}

uint32_t lf_read_modifier(uint32_t index, lf_modifiers *modifiers) {
    const lf_step *step = &lf_running.program->steps[index];
    const lf_operand *operands = step->operands;
    const uint32_t actions = (uint32_t)lf_count_actions(lf_running.program, index);
    if (lf_lacks(&lf_tested_abilities, step) != NULL) {
        leave_out(index, actions, LF_LACKING);
    } else if (lf_injects_fault(step)) {
        modifiers->fault = step;
    } else if (lf_misuses(step)) {
        modifiers->misuse = step;
    } else if (lf_asks_for_statement(step)) {
        modifiers->statement = step;
    } else if (lf_sets_width(step) || lf_sets_option(step)) {
        lf_count_modifier(step);
    } else if (lf_starts_thread(step) && modifiers->threads[1] == NULL) {
        modifiers->threads[modifiers->threads[0] != NULL] = step;
    } else if (lf_arms_callback(step) && lf_thread.arm_count < LF_MAX_ARMS) {
        const lf_callback callback = (lf_callback)operands[0].value;
        lf_thread.arms[lf_thread.arm_count++] =
            (lf_arm){callback, (uint32_t)operands[1].value,
                     lf_possible_answer(callback, (int)operands[2].value), index, actions};
    } else {
        leave_out(index, actions, LF_OVER_A_LIMIT);
    }
    return actions;
}

static bool can_misuse(const lf_frame *frame, lf_misuse misuse) {
    if (!frame->rule->refuses_misuse || lf_op_is(frame->call.op, LF_MANY_CALLS)) {
        return false;
    }
    if (misuse == LF_MISUSE_NULL_ITEM) {
        return frame->holds_item;
    }
    const bool on_list = misuse == LF_MISUSE_LIST || misuse == LF_MISUSE_NULL_LIST;
    return (on_list ? frame->list : frame->source) != NULL;
}

void lf_apply_modifiers(lf_frame *frame, lf_modifiers modifiers) {
    lf_call *call = &frame->call;
    if (modifiers.misuse != NULL &&
        can_misuse(frame, (lf_misuse)modifiers.misuse->operands[0].value)) {
        /* One mistake at a time, so that the error to expect is clear. */
        call->misuse = (uint8_t)modifiers.misuse->operands[0].value;
        lf_thread.arm_count = 0;
        return;
    }
    if (modifiers.statement != NULL && lf_op_has_statement(call->op)) {
        call->is_statement = true;
        call->form = (uint8_t)modifiers.statement->operands[0].value;
        call->is_warm = modifiers.statement->operands[1].value != 0;
    }
    if (modifiers.fault != NULL && !lf_running.rehearsing && !lf_op_is(call->op, LF_MANY_LISTS)) {
        const lf_operand *operands = modifiers.fault->operands;
        call->fault = (lf_fault){(uint32_t)operands[0].value, operands[1].value != 0};
    }
    for (size_t i = 0; i < lf_thread.arm_count && frame->outer == NULL; i++) {
        call->index_objects |= lf_thread.arms[i].callback == LF_ON_INDEX;
    }
}
