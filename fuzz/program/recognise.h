/* Tells a text program from a program in bytes. Any bytes are a program, so text that is taken
 * for bytes runs without a complaint, and tests something else than its author wrote. */
#ifndef LISTFUZZ_RECOGNISE_H
#define LISTFUZZ_RECOGNISE_H

#include <stddef.h>

typedef enum lf_file_kind {
    LF_BYTE_FILE,
    LF_TEXT_FILE,
    LF_NOTE_FILE /* words for people, such as a README. If it is run, it is run as bytes */
} lf_file_kind;

/* Whether it ends in .ops, in any letter case. */
bool lf_is_text_name(const char *path);
bool lf_is_named_as_a_note(const char *path);
/* Returns text in UTF-16 or UTF-32 as UTF-8, for the caller to free, and updates `size`. Returns
 * NULL for anything else. */
char *lf_convert_wide_text(const char *data, size_t *size);
/* `data` is in UTF-8 by now, if it is in any Unicode form. */
lf_file_kind lf_recognise(const char *path, const char *data, size_t size);

#endif
