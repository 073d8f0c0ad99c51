/* Scripts, and the statements that the harness shares with them. This needs no interpreter. */
#ifndef LISTFUZZ_CPYTHON_SCRIPT_H
#define LISTFUZZ_CPYTHON_SCRIPT_H

#include "reproducer/walk.h"

typedef struct type_spelling {
    const char *module; /* blank for a built-in type */
    const char *name;
    /* At least $arguments, with which the type makes a sequence of the items $it.
     */
    const lf_phrase *phrases;
    bool holds_values;
    const char *lines[LF_OPS]; /* where they differ from those in script.c */
} type_spelling;

/* Each subject's lines.c defines it. */
extern const type_spelling tested_spelling;

/* Expands a template as in the script of a program with those options. `call` may be NULL. */
void write_python(FILE *out, const lf_name *options, const lf_call *call, const char *template);

#endif
