#include "program/text.h"

#include "program/arguments.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORD = 300, MAX_WORDS = LF_MAX_OPERANDS + 4 };

/* One line, split. Words past MAX_WORDS are dropped: that many is a mistake. */
typedef struct line {
    char words[MAX_WORDS][MAX_WORD + 1]; /* in lower case */
    char typed[MAX_WORDS][MAX_WORD + 1];
    size_t count;
    size_t number;
} line;

typedef struct parser {
    lf_parse *parse;
    lf_program *program;
    line line;
    bool names_versions;
    bool covers_version;
} parser;

[[gnu::format(printf, 2, 3)]] static bool mistake(parser *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    self->parse->mistake.line = self->line.number;
    vsnprintf(self->parse->mistake.message, sizeof self->parse->mistake.message, format, arguments);
    va_end(arguments);
    return false;
}

static bool starts_with(const char *at, const char *end, const char *prefix) {
    return (size_t)(end - at) >= strlen(prefix) && memcmp(at, prefix, strlen(prefix)) == 0;
}

/* Files that were joined have byte-order marks inside, and pasted text has no-break spaces. */
static size_t blank_length(const char *at, const char *end) {
    if (*at == ' ' || *at == '\t' || *at == '\f' || *at == '\v' || *at == '\x1a') {
        return 1;
    }
    if (isascii((unsigned char)*at)) {
        return 0;
    }
    if (starts_with(at, end, "\xc2\xa0")) {
        return 2;
    }
    return starts_with(at, end, "\xef\xbb\xbf") || starts_with(at, end, "\xe2\x80\x8b") ? 3 : 0;
}

/* "len - 1" is one number, but "len -1" is two. */
static bool joins_previous(const line *words, const char *at, const char *end) {
    if (words->count == 0) {
        return false;
    }
    const char *previous = words->words[words->count - 1];
    const bool lone_sign = strchr("+-/", *at) && at + 1 < end && blank_length(at + 1, end) > 0;
    return lone_sign || strchr("+-/", previous[strlen(previous) - 1]);
}

static bool split(parser *self, const char *at, const char *end) {
    line *words = &self->line;
    words->count = 0;
    bool in_word = false;
    while (at < end && *at != '#') {
        const size_t blank = blank_length(at, end);
        if (blank > 0) {
            at += blank;
            in_word = false;
            continue;
        }
        if (!isgraph((unsigned char)*at)) {
            return mistake(self,
                           "byte 0x%02x is not part of any step; outside a comment, expected "
                           "ASCII (save the file as UTF-8)",
                           (unsigned char)*at);
        }
        if (!in_word && !joins_previous(words, at, end)) {
            if (words->count == MAX_WORDS) {
                return true;
            }
            words->words[words->count++][0] = '\0';
        }
        in_word = true;
        char *word = words->words[words->count - 1];
        const size_t length = strlen(word);
        if (length == MAX_WORD) {
            return mistake(self, "'%.20s...' is too long; expected a word of at most %d characters",
                           word, MAX_WORD);
        }
        char *typed = words->typed[words->count - 1];
        typed[length] = *at++;
        word[length] = (char)tolower((unsigned char)typed[length]);
        word[length + 1] = typed[length + 1] = '\0';
    }
    return true;
}

/* Reads a decimal number that is followed by exactly `ending`. */
static bool read_integer(const char *word, const char *ending, int64_t *value) {
    char *end;
    errno = 0;
    *value = strtoll(word, &end, 10);
    return errno == 0 && end != word && strcmp(end, ending) == 0;
}

static bool read_list(const char *word, lf_operand *operand) {
    operand->list = (uint8_t)(word[0] - 'a');
    return word[0] >= 'a' && word[0] <= 'z';
}

static bool read_number(const char *word, const lf_role_info *role, lf_operand *operand) {
    for (lf_base base = LF_BASE_LEN; base < LF_BASES; base++) {
        const size_t length = strlen(lf_base_names[base]);
        if (strncmp(word, lf_base_names[base], length) == 0 && strchr("+-", word[length])) {
            operand->form = (uint8_t)base;
            if (base == LF_BASE_NONE) {
                return role->optional && word[length] == '\0';
            }
            return word[length] == '\0' || read_integer(word + length, "", &operand->value);
        }
    }
    return read_integer(word, "", &operand->value);
}

static bool read_item(const char *word, lf_operand *operand) {
    if (isalpha((unsigned char)word[0]) && strchr("[", word[1])) {
        operand->form = word[1] == '[' ? LF_ITEM_SLOT : LF_ITEM_LIST;
        return read_list(word, operand) &&
               (word[1] == '\0' || read_integer(word + 2, "]", &operand->value));
    }
    for (lf_kind kind = LF_OTHER; kind < LF_KIND_COUNT; kind++) {
        const size_t length = strlen(lf_kind_names[kind]);
        if (strncmp(word, lf_kind_names[kind], length) == 0 && word[length] == ':') {
            operand->form = (uint8_t)kind;
            return read_integer(word + length + 1, "", &operand->value) &&
                   operand->value == (int16_t)operand->value;
        }
    }
    return read_integer(word, "", &operand->value);
}

static bool read_choice(parser *self, const char *word, const lf_role_info *role,
                        lf_operand *operand) {
    char choices[200] = "";
    for (int i = 0; i < role->limit; i++) {
        if (strcmp(word, role->words[i]) == 0) {
            operand->value = i;
            return true;
        }
        const size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, " %s", role->words[i]);
    }
    return mistake(self, "bad %s '%.60s'; expected one of:%s", role->name, word, choices);
}

static bool read_operand(parser *self, size_t place, const lf_role_info *role,
                         lf_operand *operand) {
    const char *word = self->line.words[place];
    const char *typed = self->line.typed[place];
    switch (role->syntax) {
    case LF_SYNTAX_LIST:
        return (read_list(word, operand) && word[1] == '\0') ||
               mistake(self, "bad list name '%s'; expected one letter, a to z", word);
    case LF_SYNTAX_NUMBER:
        return read_number(word, role, operand) ||
               mistake(self,
                       "bad %s '%s'; expected a 64-bit number such as 3, -1, len-1, "
                       "allocated+1 or max/8%s",
                       role->name, word, role->optional ? ", or none" : "");
    case LF_SYNTAX_ITEM:
        return read_item(word, operand) ||
               mistake(self,
                       "bad item '%s'; expected a 64-bit number (7), a list (b), a slot "
                       "(b[0]), or a kind with a 16-bit number (float:7)",
                       word);
    case LF_SYNTAX_POSITIVE:
        return (read_integer(word, "", &operand->value) && operand->value >= !role->optional &&
                operand->value <= role->limit) ||
               mistake(self, "bad %s '%s'; expected a number from 1 to %d", role->name, word,
                       role->limit);
    case LF_SYNTAX_NAME:
        operand->value = lf_intern(typed, strlen(typed), LF_DOTTED_PATH);
        return operand->value != 0 ||
               mistake(self,
                       "bad %s '%.60s'; expected a name such as json.dumps, of at most %d "
                       "characters, and at most %d different names",
                       role->name, typed, LF_LONGEST_PATH, LF_MAX_NAMES);
    case LF_SYNTAX_OBJECT:
        return lf_read_object(typed, role, operand) ||
               mistake(self,
                       "bad %s '%.60s'; expected a list (a), a number, none, a word of letters, "
                       "digits and %s (\"3i\"), or such as function, str+hash:3, pair(a)%s",
                       role->name, typed, LF_WORD_MARKS, role->optional ? " or key=true" : "");
    case LF_SYNTAX_CHOICE:
        break;
    }
    return read_choice(self, word, role, operand);
}

static bool read_operands(parser *self, size_t word, lf_step *step) {
    const line *words = &self->line;
    char usage[80];
    for (size_t i = 0; lf_ops[step->op].roles[i] != LF_ROLE_END; i++, word++) {
        const lf_role_info *role = &lf_roles[lf_ops[step->op].roles[i]];
        if (word < words->count) {
            if (!read_operand(self, word, role, &step->operands[i])) {
                return false;
            }
        } else if (role->optional) {
            step->operands[i].form = role->syntax == LF_SYNTAX_NUMBER ? LF_BASE_NONE : 0;
        } else {
            lf_format_usage(usage, sizeof usage, step->op);
            return mistake(self, "the %s is missing; expected '%s'", role->name, usage);
        }
    }
    if (word < words->count) {
        lf_format_usage(usage, sizeof usage, step->op);
        return mistake(self, "'%s' is one operand too many; expected '%s'", words->words[word],
                       usage);
    }
    return true;
}

static bool take_keyword(const line *words, size_t *word, const char *keyword) {
    const bool present = *word + 1 < words->count && strcmp(words->words[*word], keyword) == 0;
    *word += present;
    return present;
}

static bool read_step(parser *self) {
    size_t word = 0;
    const bool may_lack = take_keyword(&self->line, &word, "maybe");
    const bool action = take_keyword(&self->line, &word, "do");
    const char *name = self->line.words[word];
    const lf_op op = lf_op_named(name, strlen(name));
    if (op == LF_OPS) {
        return mistake(self,
                       "unknown op '%s'; expected new, append, resize, free or another op "
                       "that --help lists",
                       name);
    }
    if (self->program->count == LF_MAX_STEPS) {
        return mistake(self, "too many steps; the limit is %d", LF_MAX_STEPS);
    }
    lf_step *step = lf_program_push(self->program);
    *step = (lf_step){
        .op = op, .action = action, .optional = may_lack, .line = (uint32_t)self->line.number};
    if (action && !lf_may_be_action(self->program, self->program->count - 1)) {
        return mistake(self,
                       "misplaced 'do'; expected it below an 'on' or 'thread' line, and before "
                       "an op that is no modifier");
    }
    if (!read_operands(self, word + 1, step)) {
        return false;
    }
    lf_parse *parse = self->parse;
    if (parse->abilities == NULL || may_lack || parse->lack.line != 0) {
        return true;
    }
    const char *lack = lf_lacks(parse->abilities, step);
    if (lack != NULL) {
        parse->lack.line = self->line.number;
        snprintf(parse->lack.message, sizeof parse->lack.message, "the subject lacks '%s'", lack);
    } else if (lf_asks_too_much(step)) {
        parse->lack.line = self->line.number;
        snprintf(parse->lack.message, sizeof parse->lack.message,
                 "the size is over the limit of %d items", LF_MAX_SIZE);
    }
    return true;
}

static const char *variant_of(const char *bound) {
    return bound + strspn(bound, "0123456789.");
}

static bool is_version(const char *word) {
    const char *variant = variant_of(word);
    return isdigit((unsigned char)word[0]) &&
           (variant[0] == '\0' || (islower((unsigned char)variant[0]) && variant[1] == '\0'));
}

/* A bound that ends in a letter, as 3.14t does, is only for the versions that end in it too. */
static bool is_same_variant(const char *version, const char *bound) {
    const char *last = strrchr(version, *variant_of(bound));
    return last != NULL && strlen(last) <= 1;
}

/* Compares only the parts that `bound` has, so that 3.12 covers 3.12.4. */
static int compare_versions(const char *version, const char *bound) {
    while (isdigit((unsigned char)*bound)) {
        char *version_end;
        char *bound_end;
        const unsigned long have = strtoul(version, &version_end, 10);
        const unsigned long want = strtoul(bound, &bound_end, 10);
        if (have != want) {
            return have < want ? -1 : 1;
        }
        version = version_end + (*version_end == '.');
        bound = bound_end + (*bound_end == '.');
    }
    return 0;
}

static bool read_versions(parser *self) {
    const line *words = &self->line;
    const bool range = words->count == 4 && strcmp(words->words[2], "to") == 0;
    const char *last = words->words[range ? 3 : 1];
    if ((!range && words->count != 2) || !is_version(words->words[1]) || !is_version(last)) {
        return mistake(self,
                       "bad versions line; expected 'versions 3.11' or 'versions 3.8 to 3.12.4'");
    }
    const char *version = self->parse->version;
    self->names_versions = true;
    self->covers_version |=
        version == NULL || (compare_versions(version, words->words[1]) >= 0 &&
                            compare_versions(version, last) <= 0 && is_same_variant(version, last));
    return true;
}

/* The record is a comment, so that a file with one is a program to every release. */
static void read_record(parser *self, const char *at, const char *end) {
    const char *comment = memchr(at, '#', (size_t)(end - at));
    if (comment == NULL || end - comment < (ptrdiff_t)strlen("#stands for: a in b")) {
        return;
    }
    lf_parse ignored;
    parser words = {.parse = &ignored};
    /* Whatever follows the fifth word is a remark, which may not even split. */
    split(&words, comment + 1, end);
    if (words.line.count >= 5 && strcmp(words.line.words[0], "stands") == 0 &&
        strcmp(words.line.words[1], "for:") == 0) {
        snprintf(self->parse->stands_for, sizeof self->parse->stands_for, "%.48s in %.120s",
                 words.line.words[2], words.line.words[4]);
    }
}

/* Reads the line at `*at`, and moves on to the next. */
static bool read_line(parser *self, const char **at, const char *end) {
    const char *const start = *at;
    const char *line_end = start;
    while (line_end < end && *line_end != '\n' && *line_end != '\r') {
        line_end++;
    }
    *at = line_end + (starts_with(line_end, end, "\r\n") ? 2 : line_end < end);
    self->line.number++;
    if (!split(self, start, line_end)) {
        return false;
    }
    if (self->line.count == 0) {
        read_record(self, start, line_end);
        return true;
    }
    return strcmp(self->line.words[0], "versions") == 0 ? read_versions(self) : read_step(self);
}

bool lf_parse_text(const char *text, size_t size, lf_program *program, lf_parse *parse) {
    parser self = {.parse = parse, .program = program};
    parse->mistake.line = parse->lack.line = 0;
    parse->stands_for[0] = '\0';
    program->count = program->unknown_steps = 0;
    for (const char *at = text; at < text + size;) {
        if (!read_line(&self, &at, text + size)) {
            return false;
        }
    }
    parse->other_versions = self.names_versions && !self.covers_version;
    return true;
}

lf_line_count lf_count_lines(const char *text, size_t size) {
    lf_line_count count = {0};
    lf_program program = {0};
    lf_parse parse = {0};
    parser self = {.parse = &parse, .program = &program};
    for (const char *at = text; at < text + size && count.steps + count.others < LF_MAX_STEPS;) {
        const bool is_right = read_line(&self, &at, text + size);
        count.steps += is_right && self.line.count > 0;
        count.others += !is_right;
        const char *first = self.line.words[0];
        count.near_steps += !is_right && self.line.count > 1 &&
                            lf_op_named(first, strlen(first)) != LF_OPS &&
                            strlen(self.line.words[1]) == 1;
    }
    lf_program_free(&program);
    return count;
}
