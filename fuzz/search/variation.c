#include "search/variation.h"

#include "program/plain.h"
#include "search/objects.h"

enum { LONG_LIST = 160, GROWTH = 600 /* past what an allocator for small blocks keeps in place */ };

static void vary_filling(lf_random *random, lf_step *step) {
    lf_operand *object = &step->operands[2];
    if (lf_one_in(random, 2)) {
        step->operands[1] = lf_literal(lf_one_in(random, 3) ? 1 + lf_below(random, LONG_LIST)
                                                            : lf_generate_count(random));
    }
    if (!lf_has_objects(step) || lf_one_in(random, 2)) {
        return;
    }
    if (object->form == LF_CORE_ITEM) {
        /* An allocator writes to the start of a freed block, so the same items are to lie later. */
        const uint32_t lead = lf_below(random, 32);
        object->value -= lead;
        step->operands[1].value += lead;
    } else if (object->form != LF_CORE_WORD) {
        lf_vary_object(random, object);
    }
}

void lf_vary_program(lf_program *program, uint32_t seed) {
    lf_random random = {seed};
    lf_step refill = lf_step_to_lengthen(0, GROWTH);
    for (size_t i = 0; i < program->count; i++) {
        lf_step *step = &program->steps[i];
        if (lf_op_has_role(step->op, LF_ROLE_OBJECT)) {
            vary_filling(&random, step);
            refill = *step;
        } else if (!step->action && lf_op_is(step->op, LF_FILLS_SLOTS | LF_MANY_CALLS)) {
            vary_filling(&random, step);
        } else if (step->action && lf_one_in(&random, 4)) {
            refill.action = true;
            if (lf_ops[step->op].roles[0] == LF_ROLE_LIST) {
                refill.operands[0] = step->operands[0];
            }
            *lf_program_insert(program, ++i, 1) = refill;
        }
    }
}
