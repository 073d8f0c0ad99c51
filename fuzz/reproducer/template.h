/* The template language of reproducers. A name stands for a value, which is plain text and is never
 * expanded, or for a phrase, which is another template. A name that no scope has is blank.
 *
 *   $name            its text. Further lines get the indentation of the line that has the `$`
 *   $name{text}      the same, where $it is that text
 *   $*name{text}     the text once for each word, as $it. $more is set for all but the last
 *   $?test{yes}{no}  a choice, whose `{no}` may be left out. `$!test` is the opposite
 *   $$               a dollar
 *
 * A test is `name` (is not blank), `name=word`, `name~word` (has that word), or several of those
 * joined by `|`. The word may be a `$name`. */
#ifndef LISTFUZZ_TEMPLATE_H
#define LISTFUZZ_TEMPLATE_H

#include "program/buffer.h"

typedef struct lf_phrase {
    const char *name, *text;
} lf_phrase;

/* Names are looked up from the scope where expansion began, outwards. Owns its values' text. */
typedef struct lf_scope {
    const struct lf_scope *outer;
    const lf_phrase *phrases; /* ends with {0}; or NULL */
    size_t count;
    struct lf_value {
        const char *name;
        char *text;
    } values[64];
} lf_scope;

/* These three set a value: to that text, to "true" if so, or to have one more distinct word. */
[[gnu::format(printf, 3, 4)]] void lf_set(lf_scope *scope, const char *name, const char *format,
                                          ...);
void lf_set_if(lf_scope *scope, const char *name, bool is_so);
void lf_set_word(lf_scope *scope, const char *name, const char *word);
/* Sets a value to what the buffer holds, and discards the buffer. */
void lf_set_from(lf_scope *scope, const char *name, lf_buffer *buffer);
void lf_scope_free(lf_scope *scope);

void lf_expand(FILE *out, const lf_scope *scope, const char *template);
bool lf_test_holds(const lf_scope *scope, const char *test);
bool lf_has_word(const char *text, const char *word);

#endif
