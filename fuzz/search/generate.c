#include "search/generate.h"

#include "program/plain.h"

static void fill_step(lf_style *style, lf_op op, lf_step *step) {
    step->op = op;
    step->action = false;
    const lf_role *roles = lf_ops[op].roles;
    for (size_t i = 0; roles[i] != LF_ROLE_END; i++) {
        step->operands[i] = lf_generate_operand(style, roles[i]);
    }
    /* The one count that a stepped slice takes. */
    if (roles[1] == LF_ROLE_AMOUNT && roles[2] == LF_ROLE_BOUND && lf_one_in(&style->random, 2)) {
        step->operands[1] = (lf_operand){.form = LF_BASE_SPAN};
    }
}

static uint8_t a_list_of(lf_style *style, const lf_step *step) {
    const lf_role *roles = lf_ops[step->op].roles;
    uint8_t list = lf_any_list(style);
    uint32_t seen = 0;
    for (size_t i = 0; roles[i] != LF_ROLE_END; i++) {
        if ((roles[i] == LF_ROLE_LIST || roles[i] == LF_ROLE_SOURCE) &&
            lf_one_in(&style->random, ++seen)) {
            list = step->operands[i].list;
        }
    }
    return list;
}

/* What matters in a callback is a change to a list that is in use, above all to its length; or to
 * enter the running function again. */
static void generate_action(lf_style *style, const lf_step *armed, lf_program *program) {
    const lf_palette *palette = style->palette;
    const uint32_t draw = lf_below(&style->random, 12);
    const lf_op op = draw == 0 && !lf_is_modifier(armed->op) && lf_allows(style, armed->op)
                         ? armed->op
                         : lf_pick_op(style, draw < 4 ? &palette->ordinary : &palette->disturbers);
    lf_step *action = lf_program_push(program);
    fill_step(style, op, action);
    action->action = true;
    if (lf_ops[op].roles[0] == LF_ROLE_LIST && !lf_one_in(&style->random, 4)) {
        action->operands[0].list = a_list_of(style, armed);
    }
}

lf_step lf_generate_step(lf_style *style, lf_op op) {
    lf_step step = {0};
    fill_step(style, op, &step);
    return step;
}

lf_step lf_generate_disturbance(lf_style *style, uint8_t list) {
    lf_step step = lf_generate_step(style, lf_pick_op(style, &style->palette->disturbers));
    step.operands[0].list = list;
    return step;
}

static unsigned callbacks_of(const lf_style *style, lf_op op) {
    const bool collects =
        style->palette->abilities->nature.collect_soon != NULL && lf_op_has_statement(op);
    return lf_ops[op].callbacks | (collects ? 1U << LF_ON_COLLECTION : 0);
}

static void generate_arm(lf_style *style, const lf_step *armed, lf_program *program) {
    static const uint8_t action_counts[] = {0, 0, 1, 1, 1, 1, 2, 3};
    const unsigned callbacks = callbacks_of(style, armed->op);
    lf_step *arm = lf_program_push(program);
    fill_step(style, LF_OP_ON, arm);
    while (!(callbacks & 1U << arm->operands[0].value)) {
        arm->operands[0].value = lf_below(&style->random, 32U - (unsigned)__builtin_clz(callbacks));
    }
    const uint8_t actions = LF_PICK(&style->random, action_counts);
    /* An arm with no action is there for its answer, and only comparisons have several to give. */
    const bool compares = arm->operands[0].value <= LF_ON_ORDER;
    if (lf_one_in(&style->random, 3) || (actions == 0 && !compares)) {
        arm->operands[2].value = actions > 0 ? LF_NATURAL : LF_ERROR;
    }
    for (uint8_t i = 0; i < actions; i++) {
        generate_action(style, armed, program);
    }
}

static void generate_fault(lf_style *style, lf_program *program) {
    lf_step *fault = lf_program_push(program);
    fill_step(style, LF_OP_FAIL, fault);
    /* Few steps allocate more than a few times. */
    if (!lf_one_in(&style->random, 8)) {
        fault->operands[0].value = 1 + (fault->operands[0].value - 1) % 4;
    }
}

void lf_generate_modifier(lf_style *style, const lf_step *step, lf_program *program) {
    const bool can_arm = style->may_arm && callbacks_of(style, step->op) != 0;
    if (can_arm && !(style->may_inject && lf_one_in(&style->random, 3))) {
        generate_arm(style, step, program);
    } else if (style->may_inject) {
        generate_fault(style, program);
    }
}

static void generate_one(lf_style *style, lf_op op, const lf_operand *first, lf_program *program) {
    const bool plain = (style->callbacks | style->faults | style->misuses | style->statements) == 0;
    lf_step pending;
    lf_step *step = plain ? lf_program_push(program) : &pending;
    fill_step(style, op, step);
    step->operands[0] = *first;
    if (plain) {
        return;
    }
    for (uint32_t rate = style->callbacks;
         rate != 0 && callbacks_of(style, op) != 0 && lf_chance(style, rate); rate /= 2) {
        const size_t arm = program->count;
        generate_arm(style, step, program);
        if (program->steps[arm].operands[0].value == LF_ON_KEY &&
            style->palette->abilities->sort_modes) {
            step->operands[1].value |= LF_SORT_KEYED;
        }
    }
    if (lf_chance(style, style->faults)) {
        generate_fault(style, program);
    }
    if (lf_chance(style, style->misuses)) {
        fill_step(style, LF_OP_MISUSE, lf_program_push(program));
    }
    if (lf_chance(style, style->statements) && lf_op_has_statement(op)) {
        fill_step(style, LF_OP_AS, lf_program_push(program));
    }
    *lf_program_push(program) = pending;
}

/* A guess, which need not be right: it only spares steps that would find nothing to work on. */
static void track_emptiness(lf_style *style, const lf_step *step) {
    const uint32_t list = 1U << step->operands[0].list;
    const lf_role first = lf_ops[step->op].roles[0];
    if (first != LF_ROLE_LIST && first != LF_ROLE_TARGET) {
        return;
    }
    if (lf_op_is(step->op, LF_BUILDS) && !lf_op_is(step->op, LF_REMOVES)) {
        style->filled |= list;
    } else if (lf_op_is(step->op, LF_REMOVES | LF_GIVES_UP | LF_MAKES_LIST)) {
        style->filled &= ~list;
    }
}

static lf_step *generate_sized(lf_style *style, lf_op op, int64_t size, lf_program *program) {
    lf_step *step = lf_program_push(program);
    fill_step(style, op, step);
    step->operands[1] = lf_literal(size);
    return step;
}

void lf_generate_filling(lf_style *style, uint8_t list, int64_t size, lf_program *program) {
    const lf_op op = lf_pick_op(style, &style->palette->fillers);
    if (lf_allows(style, op)) {
        generate_sized(style, op, size, program)->operands[0].list = list;
        style->filled |= 1U << list;
    }
}

static void refill(lf_style *style, uint8_t list, lf_program *program) {
    if (!(style->filled & 1U << list) && lf_chance(style, style->refills)) {
        lf_generate_filling(style, list, 1 + lf_magnitude(style), program);
    }
}

static void generate_run(lf_style *style, lf_program *program) {
    const lf_op_choice *iterator_makers = &style->palette->iterator_makers;
    const lf_op op = LF_PICK(&style->random, style->ops);
    const lf_operand first = lf_generate_operand(style, lf_ops[op].roles[0]);
    const int iterator = lf_operand_in_role(op, LF_ROLE_ITERATOR);
    if (iterator >= 0 && !lf_op_is(op, LF_MAKES_ITERATOR) && iterator_makers->count > 0 &&
        lf_one_in(&style->random, 2)) {
        const lf_operand name = iterator > 0 ? lf_generate_operand(style, LF_ROLE_ITERATOR) : first;
        generate_one(style, lf_pick_op(style, iterator_makers), &name, program);
    }
    uint32_t left = lf_op_is(op, LF_BY_ONE) ? lf_below(&style->random, style->longest_run) + 1 : 1;
    for (; left > 0; left--) {
        generate_one(style, op, &first, program);
    }
}

/* A stepped slice takes only a source of its own length, which chance seldom provides. */
static void fit_source(lf_style *style, lf_program *program, size_t index) {
    const lf_step *step = &program->steps[program->count - 1];
    const lf_role *roles = lf_ops[step->op].roles;
    if (roles[1] == LF_ROLE_SOURCE && roles[2] == LF_ROLE_BOUND && lf_one_in(&style->random, 3)) {
        const lf_step fitting =
            lf_step_to_slice(step->operands[1].list, step->operands[0].list, &step->operands[2]);
        if (lf_allows(style, fitting.op)) {
            *lf_program_insert(program, index, 1) = fitting;
        }
    }
}

void lf_generate_steps(lf_style *style, lf_program *program) {
    const size_t before = program->count;
    generate_run(style, program);
    fit_source(style, program, before);
    for (size_t i = before; i < program->count; i++) {
        track_emptiness(style, &program->steps[i]);
    }
    const uint8_t list = lf_any_list(style);
    refill(style, list, program);
}

void lf_generate_bulk_step(lf_style *style, int64_t size, lf_program *program) {
    if (style->palette->bulky.count > 0) {
        generate_sized(style, lf_pick_op(style, &style->palette->bulky), size, program);
    }
}

void lf_generate_settings(lf_style *style, lf_program *program) {
    if (lf_allows(style, LF_OP_WIDTH)) {
        fill_step(style, LF_OP_WIDTH, lf_program_push(program));
    }
    for (size_t i = 0; i < LF_MAX_OPTION_GROUPS; i++) {
        const lf_option_group *group = &style->palette->abilities->options[i];
        const uint32_t place = group->count > 0 && !lf_one_in(&style->random, 3)
                                   ? lf_below(&style->random, group->count)
                                   : 0;
        if (place > 0) {
            *lf_program_push(program) = lf_step_to_set_option(group->names[place]);
        }
    }
}
