#include "program/own_ops.h"

#include "program/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

enum { LONGEST_NAME = 32, LONGEST_STEP = 200, MOST_NUMBERS = 4 };

#define BLANKS " \t\n"

typedef struct word {
    const char *text;
    int length;
} word;

/* The op that is being declared. */
typedef struct declaration {
    lf_op_info *info;
    lf_effect *effect;
    word operands[LF_MAX_OPERANDS];
    size_t operand_count;
} declaration;

static char names[LF_MAX_OWN_OPS][LONGEST_NAME + 1];
static lf_effect effects[LF_MAX_OWN_OPS];
static char problem[480];

const lf_effect *lf_effect_of(lf_op own_op) {
    return &effects[own_op - LF_FIRST_OWN_OP];
}

[[gnu::format(printf, 1, 2)]] static bool mistake(const char *format, ...) {
    const size_t used = strlen(problem);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem + used, sizeof problem - used, format, arguments);
    va_end(arguments);
    return false;
}

/* Its length is 0 at a semicolon or at the end. */
static word next_word(const char **at) {
    *at += strspn(*at, BLANKS);
    const word found = {*at, (int)strcspn(*at, BLANKS ";")};
    *at += found.length;
    return found;
}

static bool reads(word one, const char *text, size_t length) {
    return (size_t)one.length == length && strncmp(one.text, text, length) == 0;
}

/* ---- The usage ---- */

static bool read_name(word name, char *room) {
    snprintf(room, LONGEST_NAME + 1, "%.*s", name.length, name.text);
    if (!islower((unsigned char)room[0]) || name.length > LONGEST_NAME ||
        room[strspn(room, "abcdefghijklmnopqrstuvwxyz0123456789_")] != '\0') {
        return mistake("expected a name such as push_all, of at most %d characters", LONGEST_NAME);
    }
    const bool is_taken = lf_op_named(room, strlen(room)) != LF_OPS || strcmp(room, "do") == 0 ||
                          strcmp(room, "maybe") == 0 || strcmp(room, "versions") == 0;
    return !is_taken || mistake("programs have a word `%s` already", room);
}

static lf_role role_named(word name) {
    static const lf_role roles[] = {LF_ROLE_LIST,   LF_ROLE_SOURCE, LF_ROLE_TARGET, LF_ROLE_ITEM,
                                    LF_ROLE_AMOUNT, LF_ROLE_INDEX,  LF_ROLE_SIZE,   LF_ROLE_END};
    const bool has_digit = isdigit((unsigned char)name.text[name.length - 1]);
    name.length -= has_digit;
    const lf_role *role = roles;
    while (*role != LF_ROLE_END &&
           !reads(name, lf_roles[*role].name, strlen(lf_roles[*role].name))) {
        role++;
    }
    return !has_digit || *role == LF_ROLE_INDEX || *role == LF_ROLE_SIZE ? *role : LF_ROLE_END;
}

/* Its place among the op's operands, or their count. */
static size_t find_operand(const declaration *self, word name) {
    size_t place = 0;
    while (place < self->operand_count &&
           !reads(self->operands[place], name.text, (size_t)name.length)) {
        place++;
    }
    return place;
}

static uint8_t count_numbers(const lf_role *roles, size_t end) {
    unsigned count = 0;
    for (size_t i = 0; i < end; i++) {
        count += lf_roles[roles[i]].syntax == LF_SYNTAX_NUMBER;
    }
    return (uint8_t)count;
}

static bool read_operands(declaration *self, lf_op op, const char *at) {
    lf_role *roles = self->info->roles;
    for (word each; (each = next_word(&at)).length > 0;) {
        const size_t place = self->operand_count;
        if (role_named(each) == LF_ROLE_END) {
            return mistake("`%.*s` is none of list, source, name, index, size, count and item",
                           each.length, each.text);
        }
        if (find_operand(self, each) < place || place == LF_MAX_OPERANDS) {
            return mistake("`%.*s` is one operand too many", each.length, each.text);
        }
        roles[place] = role_named(each);
        self->operands[self->operand_count++] = each;
    }
    const int list = lf_operand_in_role(op, LF_ROLE_LIST);
    if (roles[0] == LF_ROLE_TARGET ? list > 1 : list != 0 || lf_op_has_role(op, LF_ROLE_TARGET)) {
        return mistake("its operands must begin with `list`, `name list` or `name`");
    }
    if (lf_op_has_role(op, LF_ROLE_ITEM) && lf_op_has_role(op, LF_ROLE_AMOUNT)) {
        return mistake("it cannot have both an item and a count of elements");
    }
    return *at != '\0' ? mistake("a usage has no semicolon")
                       : count_numbers(roles, self->operand_count) <= MOST_NUMBERS ||
                             mistake("it has more than %d numbers", MOST_NUMBERS);
}

/* ---- The effect ---- */

/* The model alone must be able to carry it out, with nothing but the op's own operands. */
static bool may_be_in_effect(lf_op op) {
    const bool has_list = lf_op_has_role(op, LF_ROLE_LIST);
    return has_list && !lf_is_own_op(op) && !lf_op_can_cause(op, LF_ON_ITERATOR) &&
           !lf_op_has_role(op, LF_ROLE_ITERATOR) &&
           !lf_op_is(op, LF_FILLS_SLOTS | LF_MANY_CALLS | LF_HAS_OBJECTS | LF_GIVES_NUMBER |
                             LF_GIVES_TRUTH | LF_GIVES_TEXT);
}

static int letter_of(lf_role role) {
    return 'a' + (role == LF_ROLE_LIST     ? LF_EFFECT_LIST
                  : role == LF_ROLE_SOURCE ? LF_EFFECT_SOURCE
                                           : LF_EFFECT_MADE);
}

/* Adds to `line` what stands for the word in a program: `source` becomes b, and `index+1` +1. */
static bool translate(const declaration *self, word given, lf_role role, uint8_t *borrowed,
                      FILE *line) {
    const size_t before_sign = strcspn(given.text, "+-" BLANKS ";");
    const size_t place = find_operand(self, (word){given.text, (int)before_sign});
    const lf_role own = self->info->roles[place];
    const lf_syntax syntax = lf_roles[role].syntax;
    const int rest = given.length - (int)before_sign;
    if (own == LF_ROLE_END && syntax != LF_SYNTAX_LIST && syntax != LF_SYNTAX_ITEM &&
        role != LF_ROLE_AMOUNT && role_named(given) == LF_ROLE_END) {
        return fprintf(line, " %.*s", given.length, given.text) > 0;
    }
    const bool is_exact = role == LF_ROLE_AMOUNT || role == LF_ROLE_TARGET;
    if (own == LF_ROLE_END || lf_roles[own].syntax != syntax || (is_exact && own != role) ||
        (rest > 0 && (syntax != LF_SYNTAX_NUMBER || is_exact))) {
        return mistake("in its effect, `%.*s` is not an operand of the op that can be a `%s`",
                       given.length, given.text, lf_roles[role].name);
    }
    if (syntax == LF_SYNTAX_LIST) {
        return fprintf(line, " %c", letter_of(own)) > 0;
    }
    *borrowed = syntax == LF_SYNTAX_NUMBER ? count_numbers(self->info->roles, place) : *borrowed;
    return fprintf(line, " %.*s", rest > 0 ? rest : 1, rest > 0 ? given.text + before_sign : "0") >
           0;
}

static bool parse_step(const char *line, lf_step *step) {
    lf_program program = {0};
    lf_parse parse = {0};
    const bool is_right = lf_parse_text(line, strlen(line), &program, &parse);
    if (is_right) {
        *step = program.steps[0];
    }
    lf_program_free(&program);
    return is_right || mistake("in its effect, %s", parse.mistake.message);
}

static bool read_step(const declaration *self, word name, const char **at, lf_effect_step *step) {
    const lf_op op = lf_op_named(name.text, (size_t)name.length);
    if (op == LF_OPS || !may_be_in_effect(op)) {
        return mistake("`%.*s` is not an op that an effect can have", name.length, name.text);
    }
    char text[LONGEST_STEP + 1] = "";
    FILE *line = fmemopen(text, LONGEST_STEP, "w");
    bool is_right = fputs(lf_ops[op].name, line) >= 0;
    memset(step->borrowed, LF_NOT_BORROWED, sizeof step->borrowed);
    size_t i = 0;
    for (word each; is_right && (each = next_word(at)).length > 0; i++) {
        is_right = lf_ops[op].roles[i] != LF_ROLE_END
                       ? translate(self, each, lf_ops[op].roles[i], &step->borrowed[i], line)
                       : mistake("in its effect, `%s` has too many operands", lf_ops[op].name);
    }
    fclose(line);
    return is_right && parse_step(text, &step->step);
}

/* What a change to that list of the effect is to the op. */
static unsigned traits_of_change(uint8_t list, unsigned traits) {
    return list == LF_EFFECT_LIST ? traits : list == LF_EFFECT_SOURCE ? LF_CHANGES_SOURCE : 0;
}

static unsigned traits_from(const lf_step *step) {
    const unsigned traits = lf_ops[step->op].traits;
    const unsigned changes = LF_ADDS | LF_REMOVES | (traits & LF_MAY_PAD);
    return (traits & (LF_STORES_ITEM | LF_GIVES_ITEM | LF_TAKES_OUT)) |
           (traits & LF_ONLY_READS ? 0 : traits_of_change(step->operands[0].list, changes)) |
           (traits & LF_CHANGES_SOURCE ? traits_of_change(step->operands[1].list, changes) : 0);
}

static bool read_effect(declaration *self, const char *at) {
    lf_effect *effect = self->effect;
    bool inserts = false;
    for (; *at != '\0'; at += *at == ';') {
        const word name = next_word(&at);
        if (name.length == 0) {
            continue;
        }
        if (effect->count == LF_MAX_EFFECT_STEPS) {
            return mistake("its effect has more than %d steps", LF_MAX_EFFECT_STEPS);
        }
        /* How long those leave the list, or in what order, is not known before the call. */
        if (effect->count > 0 && lf_op_walks_items(effect->steps[effect->count - 1].step.op)) {
            return mistake("`remove` or `sort` must be the last step of its effect");
        }
        lf_effect_step *step = &effect->steps[effect->count++];
        if (!read_step(self, name, &at, step)) {
            return false;
        }
        self->info->traits |= traits_from(&step->step);
        inserts |= lf_op_has_role(step->step.op, LF_ROLE_AMOUNT);
    }
    if (find_operand(self, (word){"count", sizeof "count" - 1}) < self->operand_count && !inserts) {
        return mistake("a `count` is of fresh elements, which its effect does not insert; a plain "
                       "number is a `size`");
    }
    self->info->traits |= self->info->traits & (LF_ADDS | LF_CHANGES_SOURCE) ? 0 : LF_ONLY_READS;
    return true;
}

static bool declare(const lf_own_op *given, size_t place) {
    const lf_op op = (lf_op)(LF_FIRST_OWN_OP + place);
    declaration self = {&lf_ops[op], &effects[place]};
    const char *at = given->usage;
    if (!read_name(next_word(&at), names[place]) || !read_operands(&self, op, at)) {
        return false;
    }
    lf_op_info *info = self.info;
    info->name = names[place];
    info->summary = given->effect == NULL      ? "its effect is left to the subject"
                    : given->effect[0] == '\0' ? "changes nothing"
                                               : given->effect;
    info->function = offsetof(lf_subject, own_ops);
    info->traits = info->roles[0] == LF_ROLE_TARGET ? LF_MAKES_LIST : 0;
    info->callbacks =
        1U << LF_ON_EQUAL | 1U << LF_ON_ORDER | 1U << LF_ON_DESTROY | 1U << LF_ON_VISIT;
    *self.effect = (lf_effect){.is_stated = given->effect != NULL};
    if (given->effect == NULL) {
        info->traits |= LF_ADDS | LF_REMOVES |
                        (lf_op_has_role(op, LF_ROLE_ITEM) ? LF_STORES_ITEM : 0) |
                        (lf_op_has_role(op, LF_ROLE_SOURCE) ? LF_CHANGES_SOURCE : 0);
        info->on_failure = LF_ANY_VALID;
    }
    return given->call == NULL ? mistake("`call` is missing")
                               : given->effect == NULL || read_effect(&self, given->effect);
}

const char *lf_declare_own_ops(const lf_subject *subject) {
    memset(&lf_ops[LF_FIRST_OWN_OP], 0, LF_MAX_OWN_OPS * sizeof *lf_ops);
    const lf_own_op *ops = subject->own_ops;
    for (size_t i = 0; ops != NULL && ops[i].usage != NULL; i++) {
        snprintf(problem, sizeof problem, "the op \"%.80s\": ", ops[i].usage);
        if (i == LF_MAX_OWN_OPS ? !mistake("it is one more than LF_MAX_OWN_OPS")
                                : !declare(&ops[i], i)) {
            return problem;
        }
    }
    return NULL;
}
