/* The mutator. It works on whole steps. */
#ifndef LISTFUZZ_MUTATE_H
#define LISTFUZZ_MUTATE_H

#include "search/learner.h"
#include "search/style.h"

/* Changes the program, or makes one if it is empty, as the seed alone decides. The result has no
 * step that the subject lacks or that the palette leaves out. */
void lf_mutate(lf_program *program, const lf_palette *palette, uint32_t seed);

/* A search of both kinds of program: those of the list's own ops, and those that call out. */
typedef struct lf_search {
    lf_palette own_ops;      /* with no ordinary op, if all programs are to call out */
    lf_palette in_calls;     /* what may happen to a list that is handed over */
    lf_learner *learner;     /* NULL if none is to */
    lf_callable_id callable; /* that the last program was made for, or 0 */
} lf_search;

/* `wanted` has an op that is no modifier. With --module, all programs call out if any may. */
void lf_start_search(lf_search *search, const lf_abilities *abilities, const lf_op_set *wanted,
                     lf_learner *learner);
void lf_next_program(lf_search *search, lf_program *program, uint32_t seed);

#endif
