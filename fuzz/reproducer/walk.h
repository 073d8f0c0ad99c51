/* The one walk over a trace. A language gives the phrases $head and $body of a file, $call for each
 * call, $action and $arm for each callback that fired, and a phrase for each kind of claim. A
 * subject's table adds to those phrases or replaces them. */
#ifndef LISTFUZZ_WALK_H
#define LISTFUZZ_WALK_H

#include "reproducer/values.h"

typedef struct lf_table {
    const char *const *lines; /* $line, by lf_op. An op with none is refused */
    const lf_phrase *phrases;
    const char *const *statuses; /* $expected_status: for LF_OK, then from LF_NO_MEMORY on */
    const char *support;         /* the text of the support file */
    bool keeps_ids;              /* its reproducers can find any object by its id */
    /* Sets further values for the templates of a call; or NULL. */
    void (*add_values)(lf_scope *scope, const lf_trace *trace, const lf_call *call);
} lf_table;

/* Returns NULL, or why it wrote nothing. `claim` stands in for the trace's. Blank lines of
 * templates are dropped, so a form feed stands for one that is meant. */
const char *lf_write_trace(FILE *out, const lf_scope *language, const lf_table *table,
                           const lf_trace *trace, lf_claim claim, const char *headline);
bool lf_has_actions(const lf_trace *trace, size_t call);
bool lf_races(const lf_trace *trace); /* whether it has a join */
/* The trace's claim; or none, if it might not hold where threads have met in another way. */
lf_claim lf_claim_despite_threads(const lf_trace *trace);

#endif
