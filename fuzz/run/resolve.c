#include "run/resolve.h"

#include "program/arguments.h"
#include "run/model/edit.h"

#include <stdckdint.h>

/* (2 * max + 1) / divisor, but no more than max. */
static lf_index unsigned_max_by(lf_index divisor) {
    return divisor < 2 ? lf_max_index
                       : (lf_index)((2 * (size_t)lf_max_index + 1) / (size_t)divisor);
}

static lf_index base_value(lf_base base, const lf_list *list) {
    const lf_index max = lf_max_index;
    const lf_index length = list != NULL ? list->length : 0;
    const lf_index allocated =
        list != NULL && list->seen.capacity > length ? list->seen.capacity : length;
    switch (base) {
    case LF_BASE_LEN:
    case LF_BASE_SPAN:
        return length;
    case LF_BASE_ALLOCATED:
        return allocated;
    case LF_BASE_MINUS_LEN:
        return -length;
    case LF_BASE_HALF_LEN:
        return length / 2;
    case LF_BASE_HALF_ALLOCATED:
        return allocated / 2;
    case LF_BASE_MAX:
        return max;
    case LF_BASE_MIN:
        return -max - 1;
    case LF_BASE_MAX_BY_2:
        return max / 2;
    case LF_BASE_MAX_BY_4:
        return max / 4;
    case LF_BASE_MAX_BY_8:
        return max / 8;
    case LF_BASE_MAX_BY_LEN:
        return length > 0 ? max / length : max;
    case LF_BASE_UMAX_BY_LEN:
        return unsigned_max_by(length);
    case LF_BASE_UMAX_BY_WIDTH:
        return unsigned_max_by((lf_index)lf_running.width);
    default:
        return 0;
    }
}

static lf_index offset_by(lf_index base, int64_t offset) {
    int64_t sum;
    if (ckd_add(&sum, base, offset)) {
        sum = offset < 0 ? INT64_MIN : INT64_MAX;
    }
    return lf_clamp(sum, -lf_max_index - 1, lf_max_index);
}

/* A slot's index wraps around, and an empty list or a blank slot gives a fresh 0. */
static lf_operand resolve_item(lf_operand item) {
    if (item.form != LF_ITEM_SLOT) {
        return item;
    }
    const lf_list *list = lf_model.named[item.list];
    if (list == NULL || list->length == 0) {
        return (lf_operand){0};
    }
    item.value = (item.value % list->length + list->length) % list->length;
    return list->ids[item.value] != 0 ? item : (lf_operand){0};
}

void lf_resolve(const lf_step *step, lf_list *const *named, lf_frame *frame) {
    lf_call *call = &frame->call;
    const lf_list *measured = NULL; /* the list that `len` means; it comes before any number */
    lf_bound *number = call->numbers;
    const lf_role *roles = lf_ops[step->op].roles;
    for (size_t i = 0; roles[i] != LF_ROLE_END; i++) {
        const lf_operand *operand = &step->operands[i];
        switch (roles[i]) {
        case LF_ROLE_LIST:
            call->list = operand->list;
            measured = frame->list = named[operand->list];
            call->length = call->new_length = measured->length;
            break;
        case LF_ROLE_SOURCE:
            call->source = operand->list;
            frame->source = named[operand->list];
            break;
        case LF_ROLE_TARGET:
            call->target = operand->list;
            measured = named[operand->list];
            call->replaces = measured != NULL;
            break;
        case LF_ROLE_ITERATOR:
            call->iterator = (uint8_t)operand->value;
            call->replaces = lf_iterator_of(frame)->handle != NULL;
            break;
        case LF_ROLE_ITEM:
            call->item = resolve_item(*operand);
            frame->holds_item = true;
            break;
        case LF_ROLE_ARGUMENT:
            if (operand->form == LF_CORE_NAMED && frame->list == NULL) {
                frame->list = named[operand->list];
                call->length = call->new_length = frame->list->length;
            }
            break;
        case LF_ROLE_CALLABLE:
        case LF_ROLE_OBJECT:
            break;
        case LF_ROLE_COMPARISON:
        case LF_ROLE_SORT_MODE:
        case LF_ROLE_DIRECTION:
            call->choice = (uint8_t)operand->value;
            break;
        default:
            *number++ = (lf_bound){operand->form != LF_BASE_NONE,
                                   offset_by(base_value(operand->form, measured), operand->value)};
            break;
        }
    }
    /* A count that comes before a slice can be relative to that. */
    if (roles[1] == LF_ROLE_AMOUNT && roles[2] == LF_ROLE_BOUND &&
        step->operands[1].form == LF_BASE_SPAN) {
        lf_slice_range(lf_bounds_of(call), call->length, &frame->range);
        call->numbers[0].value = offset_by(frame->range.count, step->operands[1].value);
    }
}
