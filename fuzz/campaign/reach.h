/* Which callables the search got a list into, and why not the others. */
#ifndef LISTFUZZ_REACH_H
#define LISTFUZZ_REACH_H

#include "campaign/state.h"

typedef struct lf_reach_of_callable {
    bool is_target;
    bool was_reached;
    const char *remark; /* why not; or more about it, or "" */
    const char *detail; /* its own words, or "" */
} lf_reach_of_callable;

lf_reach_of_callable lf_reach_of(const lf_campaign *campaign, lf_callable_id id);
size_t lf_count_reached(const lf_campaign *campaign);
/* Names up to `most` callables under each heading. */
void lf_print_reach(FILE *out, const lf_campaign *campaign, size_t most);

#endif
