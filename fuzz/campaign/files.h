/* Paths, and files that are either whole or not there. What returns false has said why. */
#ifndef LISTFUZZ_FILES_H
#define LISTFUZZ_FILES_H

#include "program/buffer.h"

#include <stdint.h>
#include <stdio.h>

/* Like asprintf, but exits when memory runs out. The caller frees the result. */
[[gnu::format(printf, 1, 2), gnu::returns_nonnull]] char *lf_format(const char *format, ...);
/* Like reallocarray, but exits when memory runs out. */
[[gnu::returns_nonnull]] void *lf_resize_array(void *array, size_t count, size_t size);
/* For a shell. */
void lf_print_quoted(FILE *out, const char *word);

/* Reads up to `limit` bytes into a new block and ends them with a NUL. NULL sets errno. */
char *lf_read_stream(FILE *in, size_t limit, size_t *size);
bool lf_write_file(const char *path, const void *data, size_t size);
/* Closes the buffer, writes it and frees it. */
bool lf_write_buffer(const char *path, lf_buffer *buffer);
bool lf_make_folders(const char *path);
/* Returns its real path, for the caller to free. Exits with 2 if it cannot. */
char *lf_make_temporary_folder(void);
void lf_remove_tree(const char *path);
void lf_empty_folder(const char *path);
/* As the names of drafts are, which go by the process that wrote them. */
bool lf_is_number(const char *name);
/* Removes what a process that was killed in lf_write_file left in the folder. */
void lf_remove_drafts(const char *folder);

/* Visits `path`, or every file under it in order of name, hidden ones aside. Goes on past errors.
 */
bool lf_walk(const char *path, void (*visit)(const char *path, void *context), void *context);

/* Whether the path is the folder or lies in it. Neither has to exist. */
bool lf_lies_within(const char *path, const char *folder);
/* Whether its name is a hash, as those are that listfuzz and libFuzzer give to inputs. Only such a
 * file may be removed from a folder of inputs: any other was put there by a person. */
bool lf_is_named_by_hash(const char *path);

uint64_t lf_hash(const uint8_t *bytes, size_t size); /* never 0 */

#endif
