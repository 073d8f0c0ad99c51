#include "program/arguments.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static_assert(LF_SHAPES <= LF_MAX_SHAPES && LF_CALLBACKS <= LF_PROTOCOL_BITS,
              "an operand has room for them");

enum { HUGE_NUMBER = 1 << 16 };

const char *const lf_core_names[LF_CORES] = {
    "",      "",    "it",    "",          "none",      "true", "false",  "class",
    "item",  "big", "nan",   "wide",      "surrogate", "long", "object", "int",
    "float", "str", "bytes", "bytearray", "tuple",     "list", "dict",   "set"};

static const char *const shape_names[LF_SHAPES] = {"",      "in_tuple",  "in_list", "in_dict",
                                                   "pair",  "list_pair", "triple",  "entry",
                                                   "slice", "values",    "items"};

size_t lf_count_arguments(const lf_step *step) {
    size_t count = 0;
    while (count < LF_MAX_ARGUMENTS && step->operands[1 + count].form != LF_NO_ARGUMENT) {
        count++;
    }
    return count;
}

void lf_remove_argument(lf_step *step, size_t index) {
    for (size_t i = 1 + index; i < LF_MAX_ARGUMENTS; i++) {
        step->operands[i] = step->operands[i + 1];
    }
    step->operands[LF_MAX_ARGUMENTS] = (lf_operand){0};
}

bool lf_hands_over_a_list(const lf_step *step) {
    bool found = false;
    for (size_t i = 1; i <= LF_MAX_ARGUMENTS; i++) {
        found |= step->operands[i].form == LF_CORE_NAMED;
    }
    return found;
}

size_t lf_place_of_result(const lf_step *step) {
    size_t place = LF_MAX_ARGUMENTS;
    while (place > 0 && step->operands[place].form != LF_CORE_RESULT) {
        place--;
    }
    return place;
}

bool lf_has_huge_number(const lf_step *step) {
    const lf_role *roles = lf_ops[step->op].roles;
    bool found = false;
    for (size_t i = 0; lf_has_objects(step) && roles[i] != LF_ROLE_END; i++) {
        const lf_operand *operand = &step->operands[i];
        found |= lf_roles[roles[i]].syntax == LF_SYNTAX_OBJECT &&
                 ((operand->form == LF_CORE_BIG && lf_calls_out(step)) ||
                  operand->value > HUGE_NUMBER || operand->value < -HUGE_NUMBER);
    }
    return found;
}

bool lf_is_valid_object(const lf_operand *operand, const lf_role_info *role) {
    const lf_core core = operand->form;
    const bool is_alone = operand->shape == LF_BARE && operand->keyword == 0;
    const bool has_value = core >= LF_CORE_ITEM || core == LF_CORE_WORD;
    /* The items of a `fill` count up from their value. */
    const bool suits_role =
        role->optional || (operand->keyword == 0 && core != LF_NO_ARGUMENT &&
                           core != LF_CORE_RESULT && operand->value == (int32_t)operand->value);
    return core < LF_CORES && operand->shape < LF_SHAPES && suits_role &&
           (operand->protocols & ~(core >= LF_CORE_OBJECT ? LF_EVERY_PROTOCOL : 0)) == 0 &&
           (operand->list == 0 || core == LF_CORE_NAMED) && (operand->value == 0 || has_value) &&
           (core != LF_CORE_WORD || operand->value != 0) &&
           (is_alone || (core != LF_NO_ARGUMENT && core != LF_CORE_RESULT));
}

/* ---- Text ---- */

static size_t name_length(const char *at) {
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_') {
        length++;
    }
    return length;
}

/* Moves past the name at `*at`, if it is this one. */
static bool take(const char **at, const char *name) {
    const size_t length = name_length(*at);
    const bool found = length > 0 && length == strlen(name) && strncasecmp(*at, name, length) == 0;
    *at += found ? length : 0;
    return found;
}

/* Returns its place among the names, or their count. */
static int take_one_of(const char **at, const char *const *names, int count) {
    int place = 0;
    while (place < count && !take(at, names[place])) {
        place++;
    }
    return place;
}

static bool take_mark(const char **at, char mark) {
    const bool found = **at == mark;
    *at += found;
    return found;
}

static bool take_number(const char **at, int64_t *value) {
    char *end;
    errno = 0;
    *value = strtoll(*at, &end, 10);
    const bool found = errno == 0 && end != *at;
    *at = end;
    return found;
}

static bool take_typed_core(const char **at, lf_operand *operand) {
    const bool is_function = take(at, "function");
    const int core = is_function ? LF_CORE_OBJECT : take_one_of(at, lf_core_names, LF_CORES);
    uint32_t protocols = is_function ? LF_PROTOCOL(LF_ON_CALL) : 0;
    while (take_mark(at, '+')) {
        protocols |=
            take(at, "all")
                ? LF_EVERY_PROTOCOL
                : LF_PROTOCOL(take_one_of(at, lf_roles[LF_ROLE_CALLBACK].words, LF_CALLBACKS));
    }
    operand->form = (uint8_t)core;
    operand->protocols = protocols & LF_EVERY_PROTOCOL;
    return operand->protocols == protocols &&
           (!take_mark(at, ':') || take_number(at, &operand->value));
}

static bool take_core(const char **at, lf_operand *operand) {
    const char first = **at;
    if (take_mark(at, '"') || take_mark(at, '\'')) {
        const char *const word = *at;
        *at = strchrnul(word, first);
        operand->form = LF_CORE_WORD;
        operand->value = lf_intern(word, (size_t)(*at - word), LF_WORD);
        return take_mark(at, first);
    }
    if (!isalpha((unsigned char)first)) {
        operand->form = LF_CORE_INT;
        return take_number(at, &operand->value);
    }
    if (name_length(*at) == 1) {
        operand->form = LF_CORE_NAMED;
        operand->list = (uint8_t)(tolower((unsigned char)*(*at)++) - 'a');
        return operand->list < LF_LIST_NAMES;
    }
    return take_typed_core(at, operand);
}

bool lf_read_object(const char *text, const lf_role_info *role, lf_operand *operand) {
    const size_t length = name_length(text);
    if (text[length] == '=') {
        operand->keyword = lf_intern(text, length, LF_KEYWORD);
        if (operand->keyword == 0) {
            return false;
        }
        text += length + 1;
    }
    const int shape = take_one_of(&text, shape_names, LF_SHAPES);
    const bool is_wrapped = shape < LF_SHAPES;
    lf_set_shape(operand, is_wrapped ? (lf_shape)shape : LF_BARE);
    return (!is_wrapped || take_mark(&text, '(')) && take_core(&text, operand) &&
           (!is_wrapped || take_mark(&text, ')')) && *text == '\0' &&
           lf_is_valid_object(operand, role);
}

static void print_typed_core(FILE *out, const lf_operand *operand) {
    const bool is_function =
        operand->form == LF_CORE_OBJECT && operand->protocols == LF_PROTOCOL(LF_ON_CALL);
    const bool has_all = operand->protocols == LF_EVERY_PROTOCOL;
    fprintf(out, "%s%s", is_function ? "function" : lf_core_names[operand->form],
            has_all ? "+all" : "");
    for (lf_callback callback = 0; callback < LF_CALLBACKS && !is_function && !has_all;
         callback++) {
        if (operand->protocols & LF_PROTOCOL(callback)) {
            fprintf(out, "+%s", lf_callback_name(callback));
        }
    }
    if (operand->value != 0) {
        fprintf(out, ":%" PRId64, operand->value);
    }
}

void lf_print_object(FILE *out, const lf_operand *operand) {
    const bool is_wrapped = operand->shape != LF_BARE;
    fprintf(out, "%s%s%s%s", lf_name_text(operand->keyword), operand->keyword != 0 ? "=" : "",
            shape_names[operand->shape], is_wrapped ? "(" : "");
    if (operand->form == LF_CORE_NAMED) {
        fputc('a' + operand->list, out);
    } else if (operand->form == LF_CORE_WORD) {
        fprintf(out, "\"%s\"", lf_name_text((lf_name)operand->value));
    } else if (operand->form == LF_CORE_INT && operand->protocols == 0) {
        fprintf(out, "%" PRId64, operand->value);
    } else {
        print_typed_core(out, operand);
    }
    fputs(is_wrapped ? ")" : "", out);
}
