#include "search/mutate.h"

#include "search/dives.h"
#include "search/generate.h"
#include "search/handing.h"
#include "search/races.h"

#include <string.h>

enum {
    MOST_STEPS = 500,
    HALVING_SIZE = 100,
    /* Past 2^16 items, and deep enough to overflow a stack. Such a program costs as much as a
     * hundred others, so it is rare and short, and its descendants are mostly cut down. */
    RARE_SIZE = 70000,
    RARE_SIZE_ODDS = 3000,
    RARE_SIZE_STEPS = 3,
    DIVE_ODDS = 12,
    SIZE_IN_CALLS = 12
};

static void append_steps(lf_style *style, lf_program *program, size_t count) {
    for (const size_t end = program->count + count; program->count < end;) {
        lf_generate_steps(style, program);
    }
}

static void start_afresh(lf_style *style, lf_program *program, size_t count) {
    program->count = 0;
    lf_generate_settings(style, program);
    append_steps(style, program, count);
}

/* Moves the last `count` steps to `index`. */
static void move_tail(lf_program *program, size_t index, size_t count) {
    lf_step *gap = lf_program_insert(program, index, count);
    program->count -= count;
    memcpy(gap, program->steps + program->count, count * sizeof *gap);
}

static void change_operand(lf_style *style, lf_step *step) {
    const lf_role *roles = lf_ops[step->op].roles;
    uint32_t count = 0;
    while (roles[count] != LF_ROLE_END) {
        count++;
    }
    if (count == 0) {
        return;
    }
    const uint32_t index = lf_below(&style->random, count);
    lf_operand *operand = &step->operands[index];
    if (lf_roles[roles[index]].syntax == LF_SYNTAX_NUMBER && operand->form != LF_BASE_NONE &&
        operand->value == (int32_t)operand->value && lf_one_in(&style->random, 2)) {
        operand->value += lf_one_in(&style->random, 2) ? 1 : -1;
    } else {
        *operand = lf_generate_operand(style, roles[index]);
    }
}

static void edit(lf_style *style, lf_program *program) {
    lf_random *random = &style->random;
    const size_t count = program->count;
    const size_t index = lf_below(random, count);
    const size_t most = count - index < 8 ? count - index : 8;
    const size_t span = 1 + lf_below(random, most);
    switch (lf_below(random, 8)) {
    case 0:
        lf_program_erase(program, index, span < count ? span : 0);
        return;
    case 1: {
        lf_step *copy = lf_program_insert(program, index + span, span);
        memcpy(copy, copy - span, span * sizeof *copy);
        return;
    }
    case 2:
    case 3:
        append_steps(style, program, span);
        break;
    case 4: {
        const lf_step step = program->steps[index];
        lf_generate_modifier(style, &step, program);
        break;
    }
    default:
        change_operand(style, &program->steps[index]);
        return;
    }
    move_tail(program, index, program->count - count);
}

static void cut_down_sizes(lf_program *program) {
    for (lf_step *step = program->steps; step < program->steps + program->count; step++) {
        const lf_role *roles = lf_ops[step->op].roles;
        for (size_t i = 0; roles[i] != LF_ROLE_END; i++) {
            if (step->operands[i].value > (int64_t)2 * LF_COMMON_SIZE &&
                lf_roles[roles[i]].sizing != LF_NO_SIZE) {
                step->operands[i].value %= LF_COMMON_SIZE;
            }
        }
    }
}

/* An action goes with its `on`, without which it would become an ordinary step. */
static void leave_out_what_is_not_allowed(const lf_style *style, lf_program *program) {
    size_t kept = 0;
    bool may_act = false;
    for (const lf_step *step = program->steps; step < program->steps + program->count; step++) {
        const bool keeps = lf_allows(style, step->op) && (may_act || !step->action) &&
                           lf_lacks(style->palette->abilities, step) == NULL;
        may_act = step->action ? may_act : keeps && lf_arms_callback(step);
        if (keeps && step != &program->steps[kept++]) {
            program->steps[kept - 1] = *step;
        }
    }
    program->count = kept;
}

void lf_mutate(lf_program *program, const lf_palette *palette, uint32_t seed) {
    lf_style style;
    lf_choose_style(&style, palette, seed);
    lf_random *random = &style.random;
    if (lf_one_in(random, RARE_SIZE_ODDS)) {
        start_afresh(&style, program, RARE_SIZE_STEPS);
        /* An array that is copied at every append would take minutes to get there. */
        lf_generate_bulk_step(&style, palette->abilities->amortised ? RARE_SIZE : RARE_SIZE / 16,
                              program);
        const size_t end = program->count + RARE_SIZE_STEPS;
        append_steps(&style, program, RARE_SIZE_STEPS);
        program->count = end;
    } else if (program->count == 0) {
        /* Steps on long lists cost more, so their programs have fewer. */
        const uint32_t most = MOST_STEPS * HALVING_SIZE / (HALVING_SIZE + style.largest_size);
        if (!lf_one_in(random, DIVE_ODDS) || !lf_generate_dive(&style, program)) {
            start_afresh(&style, program, 1 + lf_below(random, most));
        }
    } else {
        if (!lf_one_in(random, 64)) {
            cut_down_sizes(program);
        }
        for (uint32_t edits = 1U << lf_below(random, 4); edits > 0; edits--) {
            edit(&style, program);
        }
    }
    leave_out_what_is_not_allowed(&style, program);
}

void lf_start_search(lf_search *search, const lf_abilities *abilities, const lf_op_set *wanted,
                     lf_learner *learner) {
    *search = (lf_search){.learner = NULL};
    lf_op_set in_calls;
    for (lf_op op = 0; op < LF_OPS; op++) {
        in_calls.has[op] = wanted->has[op] || !(lf_is_modifier(op) || lf_op_is(op, LF_JOINS));
        if (lf_op_is(op, LF_HAS_OBJECTS) && wanted->has[op]) {
            search->learner = learner;
        }
    }
    lf_mix_palette(&search->in_calls, abilities, &in_calls);
    lf_mix_palette(&search->own_ops, abilities,
                   search->learner != NULL && lf_modules != NULL ? &(lf_op_set){0} : wanted);
}

void lf_next_program(lf_search *search, lf_program *program, uint32_t seed) {
    const bool inherits_calls = lf_any_step(program, lf_has_objects);
    const bool takes_turn = program->count == 0 ? seed % 2 == 0 : inherits_calls;
    /* A race is a matter of a few steps, so there is little to inherit from one. */
    const bool races = program->count == 0 ? seed / 2 % 2 == 0 : lf_any_step(program, lf_joins);
    search->callable = 0;
    if (search->learner != NULL && (takes_turn || search->own_ops.ordinary.count == 0)) {
        lf_style style;
        lf_choose_style(&style, &search->in_calls, seed);
        /* The list's own ops are not what these programs test. */
        style.extremes = style.nesting = style.mixing = 0;
        style.largest_size = SIZE_IN_CALLS;
        search->callable = lf_generate_calls(&style, search->learner, program);
        if (races && search->in_calls.in_threads.count > 0) {
            lf_race_calls(&style, program);
        }
    } else if (races && search->own_ops.in_threads.count > 0) {
        lf_style style;
        lf_choose_style(&style, &search->own_ops, seed);
        lf_generate_races(&style, program);
    } else {
        lf_mutate(program, &search->own_ops, seed);
    }
}
