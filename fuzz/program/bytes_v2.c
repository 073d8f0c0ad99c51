/* Version 2 of the byte form. Each step says how long it is, and nothing is read as a remainder, so
 * new ops, operands, callbacks and kinds of item leave the meaning of saved files alone. */
#include "program/byte_forms.h"

#include "program/arguments.h"

#include <string.h>

enum {
    BY_NAME = 0, /* in place of an opcode plus one */
    ACTION_FLAG = 1,
    /* A number takes seven bits a byte, low ones first. */
    DIGIT_BITS = 7,
    MORE_DIGITS = 1 << DIGIT_BITS
};

/* Bytes that are still to be read. Past the end they read as zero. */
typedef struct span {
    const uint8_t *at;
    size_t left;
} span;

static span take(span *from, uint64_t size) {
    const span taken = {from->at, size < from->left ? (size_t)size : from->left};
    *from = (span){from->at + taken.left, from->left - taken.left};
    return taken;
}

static uint8_t read_byte(span *from) {
    return from->left > 0 ? *take(from, 1).at : 0;
}

static uint64_t read_number(span *from) {
    uint64_t number = 0;
    uint8_t byte = MORE_DIGITS;
    for (unsigned shift = 0; shift < 64 && byte >= MORE_DIGITS; shift += DIGIT_BITS) {
        byte = read_byte(from);
        number |= (uint64_t)(byte % MORE_DIGITS) << shift;
    }
    return number;
}

static bool is_valid_item(const lf_operand *item) {
    if (item->form >= LF_ITEM_LIST) {
        return item->form == LF_ITEM_SLOT || (item->form == LF_ITEM_LIST && item->value == 0);
    }
    return item->list == 0 && (item->form == LF_PLAIN || item->value == (int16_t)item->value);
}

static bool is_valid(const lf_operand *operand, const lf_role_info *role) {
    const bool is_literal = operand->form == 0 && operand->list == 0;
    switch (role->syntax) {
    case LF_SYNTAX_LIST:
        return operand->form == 0 && operand->value == 0;
    case LF_SYNTAX_NUMBER:
        return operand->form < LF_BASES && operand->list == 0 &&
               (operand->form != LF_BASE_NONE || (role->optional && operand->value == 0));
    case LF_SYNTAX_ITEM:
        return is_valid_item(operand);
    case LF_SYNTAX_POSITIVE:
        return is_literal && operand->value >= !role->optional && operand->value <= role->limit;
    case LF_SYNTAX_NAME:
        return operand->value != 0;
    case LF_SYNTAX_OBJECT:
        return operand->form != LF_NO_ARGUMENT && lf_is_valid_object(operand, role);
    case LF_SYNTAX_CHOICE:
        break;
    }
    return is_literal && operand->value >= 0 && operand->value < role->limit;
}

static lf_name read_name(span *from, lf_spelling spelling) {
    const span text = take(from, read_number(from));
    return lf_intern((const char *)text.at, text.left, spelling);
}

/* What an object has beyond other operands. */
static bool read_object(span *body, lf_operand *operand) {
    const uint8_t shape = read_byte(body);
    const uint64_t protocols = read_number(body);
    const span keyword = take(body, read_number(body));
    lf_set_shape(operand, shape);
    operand->protocols = (uint32_t)protocols & LF_EVERY_PROTOCOL;
    operand->keyword = lf_intern((const char *)keyword.at, keyword.left, LF_KEYWORD);
    if (operand->form == LF_CORE_WORD) {
        operand->value = read_name(body, LF_WORD);
    }
    return operand->shape == shape && operand->protocols == protocols &&
           (operand->keyword != 0 || keyword.left == 0);
}

static bool read_operand(span *body, const lf_role_info *role, lf_operand *operand) {
    /* It may have been added to the op since the file was saved. */
    if (body->left == 0) {
        *operand = (lf_operand){.form = role->syntax == LF_SYNTAX_NUMBER ? LF_BASE_NONE : 0};
        return role->optional;
    }
    if (role->syntax == LF_SYNTAX_NAME) {
        operand->value = read_name(body, LF_DOTTED_PATH);
        return is_valid(operand, role);
    }
    operand->form = read_byte(body);
    operand->list = read_byte(body);
    const uint64_t folded = read_number(body);
    operand->value = (int64_t)(folded % 2 == 0 ? folded / 2 : ~(folded / 2));
    return (role->syntax != LF_SYNTAX_OBJECT || read_object(body, operand)) &&
           operand->list < LF_LIST_NAMES && is_valid(operand, role);
}

static lf_op read_op(uint64_t code, span *body) {
    if (code != BY_NAME) {
        return code <= LF_FIRST_OWN_OP ? (lf_op)(code - 1) : LF_OPS;
    }
    const span name = take(body, read_number(body));
    return lf_op_named((const char *)name.at, name.left);
}

/* False for a step that means nothing to this release. */
static bool read_step(span *from, lf_step *step) {
    const uint64_t code = read_number(from);
    const uint64_t flags = read_number(from);
    span body = take(from, read_number(from));
    *step = (lf_step){.op = read_op(code, &body), .action = flags == ACTION_FLAG};
    bool valid = step->op != LF_OPS && flags <= ACTION_FLAG;
    for (size_t i = 0; valid && lf_ops[step->op].roles[i] != LF_ROLE_END; i++) {
        valid = read_operand(&body, &lf_roles[lf_ops[step->op].roles[i]], &step->operands[i]);
    }
    return valid && body.left == 0;
}

bool lf_read_version_2(const uint8_t *bytes, size_t size, lf_program *program) {
    span from = {bytes, size};
    bool owner_is_known = true; /* the last step that is no action */
    while (from.left > 0 && program->count < LF_MAX_STEPS) {
        lf_step *step = lf_program_push(program);
        const bool is_known = read_step(&from, step);
        owner_is_known = step->action ? owner_is_known : is_known;
        if (is_known && owner_is_known) {
            step->action = step->action && lf_may_be_action(program, program->count - 1);
        } else {
            program->count--;
            program->unknown_steps++;
        }
    }
    return from.left == 0;
}

static uint8_t *write_number(uint8_t *at, uint64_t number) {
    for (; number >= MORE_DIGITS; number >>= DIGIT_BITS) {
        *at++ = (uint8_t)(number | MORE_DIGITS);
    }
    *at = (uint8_t)number;
    return at + 1;
}

static uint8_t *write_text(uint8_t *at, const char *text) {
    const size_t length = strlen(text);
    return mempcpy(write_number(at, length), text, length);
}

static uint8_t *write_name(uint8_t *at, lf_name name) {
    return write_text(at, lf_name_text(name));
}

static uint8_t *write_operand(uint8_t *at, const lf_operand *operand, lf_syntax syntax) {
    const bool is_object = syntax == LF_SYNTAX_OBJECT;
    if (syntax == LF_SYNTAX_NAME) {
        return write_name(at, (lf_name)operand->value);
    }
    if (is_object && operand->form == LF_NO_ARGUMENT) {
        return at;
    }
    const bool is_word = is_object && operand->form == LF_CORE_WORD;
    const uint64_t doubled = is_word ? 0 : (uint64_t)operand->value << 1;
    *at++ = operand->form;
    *at++ = operand->list;
    at = write_number(at, operand->value < 0 ? ~doubled : doubled);
    if (is_object) {
        *at++ = (uint8_t)operand->shape;
        at = write_name(write_number(at, operand->protocols), operand->keyword);
    }
    return is_word ? write_name(at, (lf_name)operand->value) : at;
}

size_t lf_write_version_2(const lf_step *step, uint8_t *bytes) {
    const bool is_own = lf_is_own_op(step->op);
    uint8_t *size =
        write_number(write_number(bytes, is_own ? BY_NAME : step->op + 1U), step->action);
    uint8_t *const body = size + 1;
    uint8_t *at = is_own ? write_text(body, lf_ops[step->op].name) : body;
    const lf_role *roles = lf_ops[step->op].roles;
    for (size_t i = 0; roles[i] != LF_ROLE_END; i++) {
        at = write_operand(at, &step->operands[i], lf_roles[roles[i]].syntax);
    }
    const size_t length = (size_t)(at - body);
    if (length >= MORE_DIGITS) {
        memmove(body + 1, body, length); /* for the second byte of its size */
    }
    return (size_t)(write_number(size, length) - bytes) + length;
}
