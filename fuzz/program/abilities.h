/* What a subject can do, worked out once from its adapter. */
#ifndef LISTFUZZ_ABILITIES_H
#define LISTFUZZ_ABILITIES_H

#include "program/nature.h"
#include "program/program.h"

enum { LF_MAX_OPTIONS = 24, LF_LONGEST_INVARIANT = 32 };

typedef struct lf_option_group {
    lf_name names[LF_MAX_OPTIONS]; /* for one that is on or off, the first is 0 */
    uint32_t count;
} lf_option_group;

typedef struct lf_abilities {
    lf_op_set ops;
    lf_op_set takes_any_operands; /* those of them that need no look at a step's operands */
    lf_rule rules[LF_OPS];        /* merged, with the op table's contracts filled in */
    unsigned item_forms;          /* a bit for each */
    bool pops_at_index;
    bool sort_modes;
    bool ends_iterators; /* some op can make one invalid */
    bool amortised;
    lf_nature nature;
    lf_option_group options[LF_MAX_OPTION_GROUPS];
    lf_name uncounted_with; /* or 0 */
} lf_abilities;

/* Its own ops must have been declared. Returns NULL, or which rule of listfuzz.h the adapter breaks
 * (valid until the next call). */
const char *lf_abilities_of(const lf_subject *subject, lf_abilities *abilities);
/* Returns NULL if the subject can run the step, or else what it lacks. */
const char *lf_lacks(const lf_abilities *abilities, const lf_step *step);
/* The place of the group that has the name, or LF_MAX_OPTION_GROUPS. */
size_t lf_group_of_option(const lf_abilities *abilities, lf_name name);
bool lf_may_run_in_thread(const lf_abilities *abilities, lf_op op);
/* Whether it writes out a size that is over the limit, yet too small to be one that must fail. */
bool lf_asks_too_much(const lf_step *step);

#endif
