/* Programs in files. What returns false has said why. */
#ifndef LISTFUZZ_INPUT_H
#define LISTFUZZ_INPUT_H

#include "campaign/words.h"
#include "program/recognise.h"
#include "program/text.h"

/* Starts all zero, and can be loaded again and again. */
typedef struct lf_input {
    lf_file_kind kind;
    lf_program program;
    uint8_t *bytes; /* as they were in the file, or the byte form of its text */
    size_t size;
    /* These two are all zero unless it is text. */
    lf_parse parse;
    lf_words remark; /* its first line, if that is a comment */
} lf_input;

bool lf_load(const char *path, lf_input *input);
/* The name of the first callable in it that no program may call here, or NULL. */
const char *lf_forbidden_call(const lf_input *input);
/* Like lf_load, but refuses a file that has one. */
bool lf_load_to_run(const char *path, lf_input *input);
/* A file that cannot be read counts as bytes, and nothing is said. */
lf_file_kind lf_kind_of_file(const char *path);
void lf_input_from_bytes(lf_input *input, const uint8_t *bytes, size_t size);
/* Brings `bytes` up to date with the program. */
void lf_input_encode(lf_input *input);
void lf_input_free(lf_input *input);

/* As text if the name ends in .ops, headed by `comments`; else as bytes. */
bool lf_save(const char *path, const lf_program *program, const char *comments);
/* Names the file after its bytes. Returns its path for the caller to free, or NULL. */
char *lf_save_by_hash(const char *folder, const lf_input *input);
lf_words lf_name_by_hash(const lf_input *input);
/* Whether lf_save_by_hash would have given the input that name. */
bool lf_is_saved_by_hash(const char *path, const lf_input *input);

#endif
