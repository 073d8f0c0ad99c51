#include "program/text.h"

#include "program/arguments.h"

#include <inttypes.h>
#include <string.h>

const char *const lf_base_names[LF_BASES] = {
    "",    "len", "allocated", "-len",  "len/2", "allocated/2", "none",     "span",
    "max", "min", "max/2",     "max/4", "max/8", "max/len",     "umax/len", "umax/width"};

const char *const lf_kind_names[LF_KIND_COUNT] = {
    "plain", "other", "int", "float", "text", "int_tuple", "float_tuple", "text_tuple"};

void lf_print_item(FILE *out, const lf_operand *item) {
    if (item->form == LF_ITEM_LIST) {
        fputc('a' + item->list, out);
    } else if (item->form == LF_ITEM_SLOT) {
        fprintf(out, "%c[%" PRId64 "]", 'a' + item->list, item->value);
    } else if (item->form == LF_PLAIN) {
        fprintf(out, "%" PRId64, item->value);
    } else {
        fprintf(out, "%s:%" PRId64, lf_kind_names[item->form], item->value);
    }
}

static void print_operand(FILE *out, const lf_operand *operand, const lf_role_info *role) {
    switch (role->syntax) {
    case LF_SYNTAX_LIST:
        fputc('a' + operand->list, out);
        break;
    case LF_SYNTAX_NUMBER:
    case LF_SYNTAX_POSITIVE:
        fputs(lf_base_names[operand->form], out);
        if (operand->form == LF_BASE_ZERO) {
            fprintf(out, "%" PRId64, operand->value);
        } else if (operand->value != 0) {
            fprintf(out, "%+" PRId64, operand->value);
        }
        break;
    case LF_SYNTAX_ITEM:
        lf_print_item(out, operand);
        break;
    case LF_SYNTAX_CHOICE:
        fputs(role->words[operand->value], out);
        break;
    case LF_SYNTAX_NAME:
        fputs(lf_name_text((lf_name)operand->value), out);
        break;
    case LF_SYNTAX_OBJECT:
        lf_print_object(out, operand);
        break;
    }
}

static bool can_be_left_out(const lf_operand *operand, const lf_role_info *role) {
    return role->optional &&
           (role->syntax == LF_SYNTAX_NUMBER ? operand->form == LF_BASE_NONE
                                             : operand->form == 0 && operand->value == 0);
}

void lf_print_step(FILE *out, const lf_step *step) {
    const lf_role *roles = lf_ops[step->op].roles;
    size_t count = 0;
    for (size_t i = 0; roles[i] != LF_ROLE_END; i++) {
        count = can_be_left_out(&step->operands[i], &lf_roles[roles[i]]) ? count : i + 1;
    }
    fprintf(out, "%s%s", step->action ? "  do " : "", lf_ops[step->op].name);
    for (size_t i = 0; i < count; i++) {
        fputc(' ', out);
        print_operand(out, &step->operands[i], &lf_roles[roles[i]]);
    }
}

void lf_print_program(FILE *out, const lf_program *program, const lf_abilities *abilities) {
    for (size_t i = 0; i < program->count; i++) {
        const lf_step *step = &program->steps[i];
        if (abilities != NULL && (lf_lacks(abilities, step) || lf_asks_too_much(step))) {
            fputs("maybe ", out);
        }
        lf_print_step(out, step);
        fputc('\n', out);
    }
}

void lf_format_usage(char *text, size_t room, lf_op op) {
    snprintf(text, room, "%s", lf_ops[op].name);
    for (const lf_role *role = lf_ops[op].roles; *role != LF_ROLE_END; role++) {
        const size_t used = strlen(text);
        if (*role == LF_ROLE_ARGUMENT) {
            snprintf(text + used, room - used, " [%s]...", lf_roles[*role].name);
            break;
        }
        snprintf(text + used, room - used, lf_roles[*role].optional ? " [%s]" : " %s",
                 lf_roles[*role].name);
    }
}
