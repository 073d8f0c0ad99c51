/* A line of text that is passed by value. */
#ifndef LISTFUZZ_WORDS_H
#define LISTFUZZ_WORDS_H

typedef struct lf_words {
    char text[256];
} lf_words;

/* Both cut off what does not fit. */
[[gnu::format(printf, 1, 2)]] lf_words lf_say(const char *format, ...);
[[gnu::format(printf, 2, 3)]] void lf_add_words(lf_words *words, const char *format, ...);
/* The letters, digits, dashes and underscores at the start of `text`, in lower case. */
lf_words lf_name_in(const char *text);

#endif
