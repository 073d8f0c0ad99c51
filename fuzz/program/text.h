/* The text form, which people read and write. */
#ifndef LISTFUZZ_TEXT_H
#define LISTFUZZ_TEXT_H

#include "program/abilities.h"

#include <stdio.h>

extern const char *const lf_base_names[LF_BASES];
extern const char *const lf_kind_names[LF_KIND_COUNT];

typedef struct lf_text_problem {
    size_t line; /* from 1; 0 when there is no problem */
    char message[320];
} lf_text_problem;

typedef struct lf_parse {
    const lf_abilities *abilities; /* in, or NULL: note the first step that the subject lacks */
    const char *version;           /* in, or NULL: the subject's, for `versions` lines */
    lf_text_problem mistake;
    lf_text_problem lack;
    bool other_versions; /* it has `versions` lines, and none covers this one */
    /* From a comment "# stands for: WAY in OP", which a finding's program has. Else "". */
    char stands_for[176];
} lf_parse;

/* Replaces the program's steps. Returns false at the first mistake. */
bool lf_parse_text(const char *text, size_t size, lf_program *program, lf_parse *parse);

/* Blank lines and comments are not counted. */
typedef struct lf_line_count {
    size_t steps, others;
    size_t near_steps; /* those others that begin with an op and a list */
} lf_line_count;

lf_line_count lf_count_lines(const char *text, size_t size);

void lf_print_item(FILE *out, const lf_operand *item);
void lf_print_step(FILE *out, const lf_step *step); /* with no newline */
/* Steps that a subject with these abilities (if not NULL) lacks are marked `maybe`. */
void lf_print_program(FILE *out, const lf_program *program, const lf_abilities *abilities);
/* Such as "pop list [index]". */
void lf_format_usage(char *text, size_t room, lf_op op);

#endif
