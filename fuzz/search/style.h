/* A style: the ops, sizes and rates that one program's random steps are drawn from. Each leaves
 * some ops out, because an even mix of everything never builds a long list, nor dwells on one op.
 */
#ifndef LISTFUZZ_STYLE_H
#define LISTFUZZ_STYLE_H

#include "program/abilities.h"
#include "search/constants.h"
#include "search/random.h"

enum { LF_STYLE_OPS = 32, LF_COMMON_SIZE = 600 };

typedef struct lf_op_choice {
    lf_op ops[LF_OPS];
    uint32_t count;
} lf_op_choice;

/* What a search may use, sorted once into the choices that styles make. */
typedef struct lf_palette {
    const lf_abilities *abilities;
    lf_op_set allowed;
    lf_op_choice ordinary; /* no style can be chosen if this is empty */
    lf_op_choice builders, disturbers, resizers, iterator_makers;
    lf_op_choice in_threads; /* empty unless programs are to have threads */
    lf_op_choice fillers;    /* the builders that are told how many items to make, allowed or not */
    lf_op_choice bulky;      /* all that are told how many items or lists to make */
    lf_constants constants;
} lf_palette;

/* Of the `wanted` ops, takes those that the subject has and that deal in no objects. */
void lf_mix_palette(lf_palette *palette, const lf_abilities *abilities, const lf_op_set *wanted);

typedef struct lf_style {
    lf_random random;
    const lf_palette *palette;
    lf_op ops[LF_STYLE_OPS]; /* with repeats, as weights */
    uint32_t lists;
    uint32_t largest_size;
    uint32_t depth; /* in a dive, what half of the numbers are near; else 0 */
    uint32_t values;
    uint32_t filled; /* a bit for each list that probably has items */
    uint32_t longest_run;
    uint8_t kinds[2];
    bool may_inject, may_arm;
    /* Each in 256. */
    uint32_t refills, extremes, faults, callbacks, misuses, statements, nesting, mixing;
} lf_style;

void lf_choose_style(lf_style *style, const lf_palette *palette, uint64_t seed);
lf_operand lf_generate_operand(lf_style *style, lf_role role);

static inline bool lf_chance(lf_style *style, uint32_t in_256) {
    return in_256 != 0 && lf_below(&style->random, 256) < in_256;
}

static inline bool lf_allows(const lf_style *style, lf_op op) {
    return style->palette->allowed.has[op];
}

/* One of the choice, or any ordinary op if that is empty. */
static inline lf_op lf_pick_op(lf_style *style, const lf_op_choice *choice) {
    choice = choice->count > 0 ? choice : &style->palette->ordinary;
    return choice->ops[lf_below(&style->random, choice->count)];
}

/* Small values are the likeliest, but every magnitude up to the style's limit comes up. */
static inline int64_t lf_magnitude(lf_style *style) {
    return lf_below(&style->random, (style->largest_size >> lf_below(&style->random, 4)) + 2);
}

static inline uint8_t lf_any_list(lf_style *style) {
    return (uint8_t)lf_below(&style->random, style->lists);
}

#endif
