#include "program/names.h"

#include <string.h>

enum { BUCKETS = 1 << 12 };

/* Nothing here calls malloc: the subject's blocks must be the only ones that a program makes. */
static char texts[LF_MAX_NAMES + 1][LF_LONGEST_PATH + 1];
static lf_name chain[LF_MAX_NAMES + 1];
static lf_name buckets[BUCKETS];
static lf_name last;

static bool is_spelt(const char *text, size_t length, lf_spelling spelling) {
    bool at_start = true; /* of an identifier */
    for (const char *at = text; at < text + length; at++) {
        const bool is_letter = (*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z');
        const bool is_digit = *at >= '0' && *at <= '9';
        const bool is_mark = spelling == LF_WORD
                                 ? *at != '\0' && strchr(LF_WORD_MARKS, *at) != NULL
                                 : *at == '.' && spelling == LF_DOTTED_PATH && !at_start;
        if (!(is_letter || is_mark || *at == '_' ||
              (is_digit && (spelling == LF_WORD || !at_start)))) {
            return false;
        }
        at_start = *at == '.';
    }
    return spelling == LF_WORD || !at_start;
}

static lf_name *bucket_of(const char *text, size_t length) {
    uint32_t hash = 0;
    for (size_t i = 0; i < length; i++) {
        hash = hash * 31 + (uint8_t)text[i];
    }
    return &buckets[hash % BUCKETS];
}

static bool fits(const char *text, size_t length, lf_spelling spelling) {
    return length <= (spelling == LF_DOTTED_PATH ? LF_LONGEST_PATH : LF_LONGEST_WORD) &&
           is_spelt(text, length, spelling);
}

lf_name lf_find_name(const char *text, size_t length, lf_spelling spelling) {
    lf_name name = fits(text, length, spelling) ? *bucket_of(text, length) : 0;
    while (name != 0 && (texts[name][length] != '\0' || strncmp(texts[name], text, length) != 0)) {
        name = chain[name];
    }
    return name;
}

lf_name lf_intern(const char *text, size_t length, lf_spelling spelling) {
    const lf_name known = lf_find_name(text, length, spelling);
    if (known != 0 || last == LF_MAX_NAMES || !fits(text, length, spelling)) {
        return known;
    }
    lf_name *bucket = bucket_of(text, length);
    memcpy(texts[++last], text, length);
    chain[last] = *bucket;
    return *bucket = last;
}

const char *lf_name_text(lf_name name) {
    return texts[name];
}
