/* What the commands use to get a reproducer. A subject links in its own, or gets the one in
 * adapter.c. */
#ifndef LISTFUZZ_WRITER_H
#define LISTFUZZ_WRITER_H

#include "program/trace.h"

#include <stdio.h>

typedef struct lf_writer {
    const char *extension; /* "c" or "py" */
    /* Returns NULL, or why this trace has no reproducer. `headline` is one line of plain words. */
    const char *(*write)(FILE *out, const lf_trace *trace, const char *headline);
    /* For C: the one header of ours that a reproducer includes. It is compiled against that text
     * and run against this executable's own build of the subject. */
    const char *header_name;
    const char *header_text;
    /* Otherwise: the command that runs one, less its path, ending with NULL. */
    const char *const *command;
} lf_writer;

extern const lf_writer listfuzz_writer;

#endif
