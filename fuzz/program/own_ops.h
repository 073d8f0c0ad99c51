/* The ops that an adapter declares. Each gets a row in the op table, and saved files hold its name.
 */
#ifndef LISTFUZZ_OWN_OPS_H
#define LISTFUZZ_OWN_OPS_H

#include "program/program.h"

enum { LF_MAX_EFFECT_STEPS = 8, LF_NOT_BORROWED = 0xff };

/* The names of the lists in an effect's steps. */
enum { LF_EFFECT_LIST, LF_EFFECT_SOURCE, LF_EFFECT_MADE, LF_EFFECT_LISTS };

typedef struct lf_effect_step {
    lf_step step;
    /* For each operand that is a number: the place of the op's number that is added to it, or
     * LF_NOT_BORROWED. Any item or count is the op's. */
    uint8_t borrowed[LF_MAX_OPERANDS];
} lf_effect_step;

typedef struct lf_effect {
    bool is_stated;
    size_t count;
    lf_effect_step steps[LF_MAX_EFFECT_STEPS];
} lf_effect;

/* Replaces any that were declared before. Returns NULL, or what is wrong with one (valid until the
 * next call). */
const char *lf_declare_own_ops(const lf_subject *subject);
const lf_effect *lf_effect_of(lf_op own_op);

#endif
