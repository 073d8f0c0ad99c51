#include "reproducer/template.h"

#include <ctype.h>
#include <err.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static bool is_in_word(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

bool lf_has_word(const char *text, const char *word) {
    for (const char *at = text; *word != '\0' && (at = strstr(at, word)) != NULL; at++) {
        if ((at == text || !is_in_word(at[-1])) && !is_in_word(at[strlen(word)])) {
            return true;
        }
    }
    return false;
}

static const char *look_up(const lf_scope *scope, const char *name, bool *is_phrase) {
    for (; scope != NULL; scope = scope->outer) {
        for (size_t i = scope->count; i-- > 0;) {
            if (*scope->values[i].name == *name && strcmp(scope->values[i].name, name) == 0) {
                return scope->values[i].text;
            }
        }
        for (const lf_phrase *at = scope->phrases; at != NULL && at->name != NULL; at++) {
            if (*at->name == *name && strcmp(at->name, name) == 0) {
                *is_phrase = true;
                return at->text;
            }
        }
    }
    return "";
}

void lf_set(lf_scope *scope, const char *name, const char *format, ...) {
    struct lf_value value = {.name = name};
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&value.text, format, arguments) < 0 ||
        scope->count == sizeof scope->values / sizeof value) {
        errx(2, "no room for the value of $%s", name);
    }
    va_end(arguments);
    size_t i = 0;
    while (i < scope->count && strcmp(scope->values[i].name, name) != 0) {
        i++;
    }
    free(i < scope->count ? scope->values[i].text : NULL);
    scope->values[i] = value;
    scope->count += i == scope->count;
}

void lf_set_from(lf_scope *scope, const char *name, lf_buffer *buffer) {
    lf_set(scope, name, "%s", lf_buffer_text(buffer));
    lf_buffer_discard(buffer);
}

void lf_set_if(lf_scope *scope, const char *name, bool is_so) {
    if (is_so) {
        lf_set(scope, name, "true");
    }
}

void lf_set_word(lf_scope *scope, const char *name, const char *word) {
    const char *words = look_up(scope, name, &(bool){false});
    if (!lf_has_word(words, word)) {
        lf_set(scope, name, "%s %s", words, word);
    }
}

void lf_scope_free(lf_scope *scope) {
    while (scope->count > 0) {
        free(scope->values[--scope->count].text);
    }
}

/* A phrase is expanded into `store`, which keeps the result alive. */
static const char *text_of(const lf_scope *scope, const char *name, lf_scope *store) {
    bool is_phrase = false;
    const char *text = look_up(scope, name, &is_phrase);
    if (!is_phrase) {
        return text;
    }
    lf_buffer buffer;
    lf_expand(lf_buffer_open(&buffer), scope, text);
    lf_set(store, name, "%s", lf_buffer_text(&buffer));
    lf_buffer_discard(&buffer);
    return look_up(store, name, &is_phrase);
}

bool lf_test_holds(const lf_scope *scope, const char *test) {
    char name[32] = "";
    char relation = 0;
    char word[32] = "";
    sscanf(test, "%31[^=~|{ \n]%c%31[^|{ \n]", name, &relation, word);
    lf_scope store = {0};
    const char *text = text_of(scope, name, &store);
    const char *other = word[0] == '$' ? look_up(scope, word + 1, &(bool){false}) : word;
    const bool holds = relation == '='   ? strcmp(text, other) == 0
                       : relation == '~' ? lf_has_word(text, other)
                                         : text[strspn(text, " \n")] != '\0';
    lf_scope_free(&store);
    test += strcspn(test, "|{ \n");
    return holds || (*test == '|' && lf_test_holds(scope, test + 1));
}

/* Past the brace that closes the one at `at`; or `at`, if there is none there. */
static const char *past_braces(const char *at) {
    for (int depth = 0; *at != '\0' && (depth > 0 || *at == '{');) {
        depth += (*at == '{') - (*at == '}');
        at++;
        if (depth == 0) {
            break;
        }
    }
    return at;
}

static void expand(FILE *out, const lf_scope *scope, const char *at, const char *end, int indent);

static void insert(FILE *out, const lf_scope *scope, const char *name, int indent) {
    bool is_phrase = false;
    const char *text = look_up(scope, name, &is_phrase);
    if (is_phrase) {
        expand(out, scope, text, text + strlen(text), indent);
    }
    for (; !is_phrase && *text != '\0'; text++) {
        fprintf(out, "%c%*s", *text, *text == '\n' ? indent : 0, "");
    }
}

/* Expands what follows a `$`, and returns where that ends. */
static const char *expand_mark(FILE *out, const lf_scope *scope, const char *at, int indent) {
    if (*at == '?' || *at == '!') {
        const char *yes = at + strcspn(at, "{");
        const char *no = past_braces(yes);
        const char *end = past_braces(no);
        const bool holds = lf_test_holds(scope, at + 1) == (*at == '?');
        expand(out, scope, (holds ? yes : no) + 1, (holds ? no : end) - 1, indent);
        return end;
    }
    const bool repeats = *at == '*';
    char name[32] = "";
    sscanf(at + repeats, "%31[a-zA-Z0-9_]", name);
    const char *argument = at + repeats + strlen(name);
    const char *end = past_braces(argument);
    lf_scope inner = {.outer = scope};
    if (repeats) {
        const char *words = text_of(scope, name, &inner);
        for (words += strspn(words, " "); *words != '\0';) {
            const size_t length = strcspn(words, " ");
            lf_set(&inner, "it", "%.*s", (int)length, words);
            words += length + strspn(words + length, " ");
            lf_set(&inner, "more", "%.1s", words);
            expand(out, &inner, argument + 1, end - 1, indent);
        }
    } else if (end > argument) {
        lf_buffer buffer;
        expand(lf_buffer_open(&buffer), scope, argument + 1, end - 1, 0);
        lf_set(&inner, "it", "%s", lf_buffer_text(&buffer));
        lf_buffer_discard(&buffer);
    }
    insert(out, &inner, repeats ? "" : name, indent);
    lf_scope_free(&inner);
    return end;
}

static void expand(FILE *out, const lf_scope *scope, const char *at, const char *end, int indent) {
    for (const char *line = at; at < end;) {
        if (at[0] == '$' && at[1] != '$') {
            at = expand_mark(out, scope, at + 1, indent + (int)strspn(line, " "));
        } else {
            fprintf(out, "%c%*s", *at, *at == '\n' ? indent : 0, "");
            line = *at == '\n' ? at + 1 : line;
            at += 1 + (*at == '$');
        }
    }
}

void lf_expand(FILE *out, const lf_scope *scope, const char *template) {
    expand(out, scope, template, template + strlen(template), 0);
}
