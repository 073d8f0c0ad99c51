/* The languages that a subject's table can be for. Each has the contract of lf_writer's `write`.
 * `facts` has further values for the table's templates, or is NULL. */
#ifndef LISTFUZZ_LANGUAGES_H
#define LISTFUZZ_LANGUAGES_H

#include "reproducer/walk.h"
#include "reproducer/writer.h"

const char *lf_write_c(FILE *out, const lf_table *table, const lf_scope *facts,
                       const lf_trace *trace, const char *headline);
extern const lf_phrase lf_python_phrases[];
const char *lf_write_python(FILE *out, const lf_table *table, const lf_scope *facts,
                            const lf_trace *trace, const char *headline);

#endif
