/* Version 1 of the byte form: dense, so that random bytes make good programs. It is frozen. */
#include "program/byte_forms.h"

#include <string.h>

enum {
    /* What it can hold. */
    OPS = 48,
    ITEM_FORMS = 10,
    STEP_BYTES = 1 + 10 * 5,
    OPCODE_MASK = 63,
    ACTION_BIT = 64,
    /* Most byte values name one of four lists, so that random steps meet. */
    COMMON_LISTS = 4,
    RARE_LISTS_FROM = 224,
    /* A tag holds a form in its low half, and the size of the value in its high half. */
    FORM_MASK = 0x0f,
    TWO_BYTE_TAG = 0xe0,
    EIGHT_BYTE_TAG = 0xf0
};

static inline uint8_t read_list(const uint8_t **at) {
    const uint8_t byte = *(*at)++;
    return (uint8_t)(byte < RARE_LISTS_FROM ? byte % COMMON_LISTS
                                            : (byte - RARE_LISTS_FROM) % LF_LIST_NAMES);
}

static inline lf_operand read_tagged(const uint8_t **at) {
    const uint8_t *bytes = *at;
    lf_operand operand = {.form = bytes[0] & FORM_MASK};
    if (bytes[0] < TWO_BYTE_TAG) {
        operand.value = bytes[1] < 128 ? bytes[1] : bytes[1] - 256;
        *at += 2;
    } else if (bytes[0] < EIGHT_BYTE_TAG) {
        operand.value = (int16_t)(bytes[1] | bytes[2] << 8);
        *at += 3;
    } else {
        uint64_t bits = 0;
        for (int i = 8; i > 0; i--) {
            bits = bits << 8 | bytes[i];
        }
        operand.value = (int64_t)bits;
        *at += 9;
    }
    return operand;
}

static inline lf_operand read_item(const uint8_t **at) {
    lf_operand item = read_tagged(at);
    if (item.form >= ITEM_FORMS) {
        item.form = LF_PLAIN;
    } else if (item.form >= LF_ITEM_LIST) {
        item.list = read_list(at);
        item.value = item.form == LF_ITEM_LIST ? 0 : item.value;
    } else if (item.form != LF_PLAIN) {
        item.value = (int16_t)item.value;
    }
    return item;
}

static inline lf_operand read_operand(const uint8_t **at, const lf_role_info *role) {
    switch (role->syntax) {
    case LF_SYNTAX_LIST:
        return (lf_operand){.list = read_list(at)};
    case LF_SYNTAX_NUMBER: {
        const lf_operand number = read_tagged(at);
        if (number.form != LF_BASE_NONE) {
            return number;
        }
        return role->optional ? (lf_operand){.form = LF_BASE_NONE}
                              : (lf_operand){.value = number.value};
    }
    case LF_SYNTAX_ITEM:
        return read_item(at);
    case LF_SYNTAX_POSITIVE: {
        const int64_t value = read_tagged(at).value;
        return (lf_operand){.value = (value < 0 ? ~value : value) % role->limit + 1};
    }
    default:
        return (lf_operand){.value = *(*at)++ % role->version_1_limit};
    }
}

/* May read up to STEP_BYTES. Returns how many it took. */
static size_t read_step(const uint8_t *bytes, lf_program *program) {
    const lf_op op = bytes[0] & OPCODE_MASK;
    const uint8_t *at = bytes + 1;
    if ((int)op < OPS) {
        lf_step *step = lf_program_push(program);
        step->op = op;
        step->action =
            (bytes[0] & ACTION_BIT) != 0 && lf_may_be_action(program, program->count - 1);
        for (size_t i = 0; lf_ops[op].roles[i] != LF_ROLE_END; i++) {
            step->operands[i] = read_operand(&at, &lf_roles[lf_ops[op].roles[i]]);
        }
    }
    return (size_t)(at - bytes);
}

bool lf_read_version_1(const uint8_t *bytes, size_t size, lf_program *program) {
    size_t at = 0;
    while (size - at >= STEP_BYTES && program->count < LF_MAX_STEPS) {
        at += read_step(bytes + at, program);
    }
    if (at == size || program->count == LF_MAX_STEPS) {
        return at == size;
    }
    /* The last steps read zeros past the end. */
    uint8_t tail[2 * STEP_BYTES] = {0};
    const size_t left = size - at;
    memcpy(tail, bytes + at, left);
    for (at = 0; at < left && program->count < LF_MAX_STEPS;) {
        at += read_step(tail + at, program);
    }
    return at >= left;
}

static inline uint8_t *write_list(uint8_t *at, uint8_t list) {
    *at = (uint8_t)(list < COMMON_LISTS ? list : RARE_LISTS_FROM + list);
    return at + 1;
}

static inline uint8_t *write_tagged(uint8_t *at, uint8_t form, int64_t value) {
    if (value >= INT8_MIN && value <= INT8_MAX) {
        at[0] = form;
        at[1] = (uint8_t)value;
        return at + 2;
    }
    const bool two_bytes = value >= INT16_MIN && value <= INT16_MAX;
    *at++ = form | (two_bytes ? TWO_BYTE_TAG : EIGHT_BYTE_TAG);
    for (int i = 0; i < (two_bytes ? 2 : 8); i++) {
        *at++ = (uint8_t)((uint64_t)value >> 8 * i);
    }
    return at;
}

size_t lf_write_version_1(const lf_step *step, uint8_t *bytes) {
    bool fits = (int)step->op < OPS;
    uint8_t *at = bytes;
    *at++ = (uint8_t)(step->op | (step->action ? ACTION_BIT : 0));
    for (size_t i = 0; lf_ops[step->op].roles[i] != LF_ROLE_END; i++) {
        const lf_operand *operand = &step->operands[i];
        const lf_role_info *role = &lf_roles[lf_ops[step->op].roles[i]];
        switch (role->syntax) {
        case LF_SYNTAX_LIST:
            at = write_list(at, operand->list);
            break;
        case LF_SYNTAX_NUMBER:
            at = write_tagged(at, operand->form, operand->value);
            break;
        case LF_SYNTAX_ITEM:
            fits &= operand->form < ITEM_FORMS;
            at = write_tagged(at, operand->form, operand->value);
            at = operand->form >= LF_ITEM_LIST ? write_list(at, operand->list) : at;
            break;
        case LF_SYNTAX_POSITIVE:
            at = write_tagged(at, 0, operand->value - 1);
            break;
        case LF_SYNTAX_CHOICE:
            fits &= operand->value < role->version_1_limit;
            *at++ = (uint8_t)operand->value;
            break;
        default:
            return 0;
        }
    }
    return fits ? (size_t)(at - bytes) : 0;
}
