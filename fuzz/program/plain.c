#include "program/plain.h"

static lf_step on_list(lf_op op, uint8_t list, lf_operand second) {
    return (lf_step){.op = op, .operands = {{.list = list}, second}};
}

lf_step lf_step_to_make(uint8_t list, int64_t length) {
    return on_list(LF_OP_NEW, list, lf_literal(length));
}

lf_step lf_step_to_free(uint8_t list) {
    return (lf_step){.op = LF_OP_FREE, .operands = {{.list = list}}};
}

lf_step lf_step_to_drop(uint8_t iterator) {
    return (lf_step){.op = LF_OP_DROP, .operands = {lf_literal(iterator)}};
}

lf_step lf_step_to_export(uint8_t iterator, uint8_t list) {
    return (lf_step){.op = LF_OP_EXPORT, .operands = {lf_literal(iterator), {.list = list}}};
}

lf_step lf_step_to_collect(void) {
    return (lf_step){.op = LF_OP_COLLECT};
}

lf_step lf_step_to_join(void) {
    return (lf_step){.op = LF_OP_JOIN};
}

lf_step lf_step_to_clear(uint8_t list) {
    return (lf_step){.op = LF_OP_CLEAR, .operands = {{.list = list}}};
}

lf_step lf_step_to_resize(uint8_t list, int64_t length) {
    return on_list(LF_OP_RESIZE, list, lf_literal(length));
}

lf_step lf_step_to_append(uint8_t list, lf_operand item) {
    return on_list(LF_OP_APPEND, list, item);
}

lf_step lf_step_to_lengthen(uint8_t list, int64_t count) {
    return (lf_step){.op = LF_OP_GROW,
                     .operands = {{.list = list}, lf_literal(count), {.form = LF_BASE_NONE}}};
}

lf_step lf_step_to_feed(uint8_t list, int64_t count) {
    return (lf_step){.op = LF_OP_FEED,
                     .operands = {{.list = list}, lf_literal(count), lf_literal(count)}};
}

lf_step lf_step_to_assign(uint8_t list, uint8_t source, const lf_operand *bounds) {
    return (lf_step){
        .op = LF_OP_ASSIGN,
        .operands = {{.list = list}, {.list = source}, bounds[0], bounds[1], bounds[2]}};
}

lf_step lf_step_to_pop(uint8_t list, lf_operand index) {
    return on_list(LF_OP_POP, list, index);
}

lf_step lf_step_to_search(uint8_t list, lf_operand item) {
    return on_list(LF_OP_CONTAINS, list, item);
}

lf_step lf_step_to_repeat(uint8_t target, uint8_t list, int64_t times) {
    return (lf_step){.op = LF_OP_REPEAT,
                     .operands = {{.list = target}, {.list = list}, lf_literal(times)}};
}

lf_step lf_step_to_slice(uint8_t target, uint8_t list, const lf_operand *bounds) {
    return (lf_step){
        .op = LF_OP_SLICE,
        .operands = {{.list = target}, {.list = list}, bounds[0], bounds[1], bounds[2]}};
}

lf_step lf_step_to_fill(uint8_t list, int64_t count, lf_operand object) {
    return (lf_step){.op = LF_OP_FILL, .operands = {{.list = list}, lf_literal(count), object}};
}

lf_step lf_step_to_call(lf_name callable) {
    return (lf_step){.op = LF_OP_CALL, .operands = {lf_literal(callable)}};
}

lf_step lf_step_to_keep_result(lf_name callable) {
    return (lf_step){.op = LF_OP_KEEP, .operands = {lf_literal(callable)}};
}

lf_step lf_step_to_empty_arguments(void) {
    return (lf_step){.op = LF_OP_EMPTY};
}

lf_step lf_step_to_use_result(void) {
    return (lf_step){.op = LF_OP_USE};
}

lf_step lf_idle_step(const lf_step *step) {
    lf_step idle = lf_ops[step->op].roles[0] == LF_ROLE_LIST
                       ? lf_step_to_lengthen(step->operands[0].list, 0)
                       : (lf_step){.op = LF_OP_CHURN};
    idle.action = step->action;
    return idle;
}

lf_step lf_step_for_no_thread(void) {
    return (lf_step){.op = LF_OP_CHURN, .action = true};
}
