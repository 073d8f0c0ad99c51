/* The names that programs hold: of callables and keywords, and the words that they pass as text.
 * Each has a number that lasts for the process, and that no file holds. */
#ifndef LISTFUZZ_NAMES_H
#define LISTFUZZ_NAMES_H

#include <stddef.h>
#include <stdint.h>

typedef uint16_t lf_name; /* 0 is none */

enum { LF_MAX_NAMES = UINT16_MAX, LF_LONGEST_PATH = 120, LF_LONGEST_WORD = 40 };

/* What each may hold is so narrow that it can stand in a script, a command or a file name as it is,
 * and is never a path. */
typedef enum lf_spelling {
    LF_KEYWORD,     /* an ASCII identifier */
    LF_DOTTED_PATH, /* identifiers with dots between them */
    LF_WORD         /* letters, digits and LF_WORD_MARKS; it may be empty */
} lf_spelling;

#define LF_WORD_MARKS "_-%,<>{}"

/* Returns 0 if the text is not spelt so or is too long, or if there are too many names. */
lf_name lf_intern(const char *text, size_t length, lf_spelling spelling);
/* The same, but 0 for one that has no number yet. */
lf_name lf_find_name(const char *text, size_t length, lf_spelling spelling);
const char *lf_name_text(lf_name name);

#endif
