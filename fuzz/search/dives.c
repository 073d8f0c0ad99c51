#include "search/dives.h"

#include "search/generate.h"

enum {
    LEAST_POWER = 7,
    MOST_POWER = 16,
    /* Dives up to these are never turned down. */
    CHEAP_SIZE = 1500,
    CHEAP_RUN = 600,
    LONGEST_RUN = 1100, /* about what an input holds */
    LONGEST_CYCLE = 3,
    STEPS_AT_DEPTH = 32,
    ITEMS_AT_DEPTH = 100000,   /* that those steps may make, since ids are not reused */
    LARGEST_UNAMORTISED = 4200 /* for an array that is copied at every append */
};

static uint32_t a_depth(lf_style *style) {
    const lf_constants *constants = &style->palette->constants;
    lf_random *random = &style->random;
    return constants->count > 0 && lf_one_in(random, 2)
               ? constants->each[lf_below(random, constants->count)]
               : 1U << (LEAST_POWER + lf_below(random, MOST_POWER - LEAST_POWER + 1));
}

/* The number may be one of bytes. */
static uint32_t in_items(lf_style *style, const lf_program *settings, uint32_t number) {
    const bool has_width = settings->count > 0 && lf_sets_width(&settings->steps[0]);
    const uint32_t width =
        has_width ? (uint32_t)settings->steps[0].operands[0].value : LF_DEFAULT_WIDTH;
    return lf_one_in(&style->random, 4) ? number / width + 1 : number;
}

static void go_on_at_depth(lf_style *style, lf_program *program) {
    const size_t end = program->count + STEPS_AT_DEPTH;
    for (uint32_t items = 0; program->count < end && items < ITEMS_AT_DEPTH;) {
        size_t i = program->count;
        for (lf_generate_steps(style, program); i < program->count; i++) {
            const lf_op op = program->steps[i].op;
            items += lf_op_is(op, LF_ADDS | LF_MAKES_LIST) && !lf_op_is(op, LF_BY_ONE)
                         ? style->depth
                         : 0;
        }
    }
}

/* Lists of about that size, and steps whose numbers lie that far from either end. */
static void dive_by_size(lf_style *style, lf_program *program) {
    lf_random *random = &style->random;
    const uint32_t size = style->depth;
    style->lists = 1 + lf_one_in(random, 3);
    style->longest_run = 3;
    const uint32_t beyond = lf_one_in(random, 3) ? lf_below(random, size) : 0;
    lf_generate_filling(style, lf_any_list(style), size + beyond + lf_below(random, 5) - 2,
                        program);
    go_on_at_depth(style, program);
}

/* One step, or a few in turn, that many times. */
static void dive_by_run(lf_style *style, uint32_t cycle, lf_program *program) {
    const uint32_t largest_size = style->largest_size;
    const uint32_t depth = style->depth;
    const uint32_t turns = depth + 2;
    style->depth = 0;
    style->lists = 1;
    style->largest_size = 3;
    style->extremes = 0;
    lf_step steps[LONGEST_CYCLE];
    for (uint32_t i = 0; i < cycle; i++) {
        const lf_op_choice *choice =
            lf_one_in(&style->random, 4) ? &style->palette->ordinary : &style->palette->resizers;
        steps[i] = lf_generate_step(style, lf_pick_op(style, choice));
    }
    const bool uses_up = cycle == 1 && lf_op_is(steps[0].op, LF_REMOVES);
    lf_generate_filling(style, 0, uses_up ? turns : lf_magnitude(style), program);
    for (uint32_t i = 0; i < turns * cycle; i++) {
        *lf_program_push(program) = steps[i % cycle];
    }
    style->largest_size = largest_size;
    style->depth = lf_one_in(&style->random, 2) ? depth : 0;
    style->filled = 0;
    go_on_at_depth(style, program);
}

bool lf_generate_dive(lf_style *style, lf_program *program) {
    lf_random *random = &style->random;
    lf_generate_settings(style, program);
    const uint32_t depth = a_depth(style);
    const uint32_t cycle = lf_one_in(random, 2) ? 1 : 2 + lf_below(random, LONGEST_CYCLE - 1);
    if (depth * cycle <= LONGEST_RUN && lf_one_in(random, 2) &&
        lf_below(random, (uint64_t)depth * cycle) < CHEAP_RUN) {
        style->depth = depth;
        dive_by_run(style, cycle, program);
        return true;
    }
    const uint32_t size = in_items(style, program, depth);
    if (lf_below(random, size) >= CHEAP_SIZE ||
        (size > LARGEST_UNAMORTISED && !style->palette->abilities->amortised)) {
        program->count = 0;
        return false;
    }
    style->depth = size + (size < 2);
    dive_by_size(style, program);
    return true;
}
