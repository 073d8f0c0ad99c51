#include "search/races.h"

#include "program/arguments.h"
#include "program/plain.h"
#include "search/generate.h"

enum { MOST_JOINS = 24, LONGEST_LIST = 40, SHARED_LISTS = 2, FIRST_OWN_VALUE = 100 };

/* Most calls have only a few chances. One that walks a list has some for each item. */
static uint32_t a_chance(lf_style *style, size_t steps) {
    const size_t most = lf_one_in(&style->random, 4) ? 24 : lf_one_in(&style->random, 2) ? 3 : 6;
    return 1 + lf_below(&style->random, most * steps);
}

static void add_thread(lf_style *style, lf_program *program, bool is_first, const lf_step *steps,
                       size_t count) {
    lf_random *random = &style->random;
    const uint32_t first = is_first || lf_one_in(random, 2) ? a_chance(style, count) : 0;
    const uint32_t second = first != 0 && lf_one_in(random, 4) ? a_chance(style, 1) : 0;
    *lf_program_push(program) = lf_step_to_start_thread(first, second);
    for (size_t i = 0; i < count; i++) {
        lf_step *action = lf_program_push(program);
        *action = steps[i];
        action->action = true;
    }
}

/* Each list that the threads make has a name of its own, and each item that they store a value. */
static lf_step a_part(lf_style *style, size_t place) {
    lf_step step = lf_generate_step(style, lf_pick_op(style, &style->palette->in_threads));
    const int item = lf_operand_in_role(step.op, LF_ROLE_ITEM);
    if (lf_op_is(step.op, LF_MAKES_LIST)) {
        step.operands[0].list = (uint8_t)(SHARED_LISTS + place);
    }
    if (item >= 0 && lf_op_is(step.op, LF_STORES_ITEM)) {
        step.operands[item] = lf_literal(FIRST_OWN_VALUE + (int64_t)place);
    }
    return step;
}

static void add_lists(lf_style *style, lf_program *program) {
    for (uint8_t list = 0; list < style->lists; list++) {
        *lf_program_push(program) = lf_step_to_make(list, lf_magnitude(style));
    }
    if (lf_one_in(&style->random, 3)) {
        const lf_op op = lf_pick_op(style, &style->palette->in_threads);
        *lf_program_push(program) = lf_generate_step(style, op);
    }
}

static void add_join(lf_style *style, lf_program *program) {
    static const uint8_t lengths[] = {1, 1, 1, 2, 2, 3};
    const size_t in_first = LF_PICK(&style->random, lengths);
    const size_t count = in_first + LF_PICK(&style->random, lengths);
    lf_step parts[LF_THREADS * LF_MAX_IN_THREAD];
    add_lists(style, program);
    for (size_t i = 0; i < count; i++) {
        parts[i] = a_part(style, i);
        const int iterator = lf_operand_in_role(parts[i].op, LF_ROLE_ITERATOR);
        if (iterator >= 0 && style->palette->iterator_makers.count > 0) {
            lf_step *maker = lf_program_push(program);
            *maker = lf_generate_step(style, style->palette->iterator_makers.ops[0]);
            maker->operands[0] = parts[i].operands[iterator];
        }
    }
    add_thread(style, program, true, parts, in_first);
    add_thread(style, program, false, parts + in_first, count - in_first);
    *lf_program_push(program) = lf_step_to_join();
    for (size_t i = 0; i < count; i++) {
        if (lf_op_is(parts[i].op, LF_MAKES_LIST)) {
            *lf_program_push(program) = lf_step_to_free(parts[i].operands[0].list);
        }
    }
}

void lf_generate_races(lf_style *style, lf_program *program) {
    style->extremes = style->nesting = style->mixing = 0;
    style->lists = lf_one_in(&style->random, 2) ? 1 : SHARED_LISTS;
    style->largest_size = style->largest_size < LONGEST_LIST ? style->largest_size : LONGEST_LIST;
    program->count = 0;
    lf_generate_settings(style, program);
    for (int i = 0; i < MOST_JOINS; i++) {
        add_join(style, program);
    }
}

/* The name of a list among its arguments, or LF_LIST_NAMES if the call cannot be in a thread. */
static uint8_t list_handed_over(const lf_style *style, const lf_step *step) {
    uint8_t list = LF_LIST_NAMES;
    const bool is_call =
        lf_calls_out(step) && lf_may_run_in_thread(style->palette->abilities, step->op);
    for (size_t i = is_call ? lf_count_arguments(step) : 0; i > 0; i--) {
        if (step->operands[i].form == LF_CORE_RESULT) {
            return LF_LIST_NAMES;
        }
        list = step->operands[i].form == LF_CORE_NAMED ? step->operands[i].list : list;
    }
    return list;
}

void lf_race_calls(lf_style *style, lf_program *program) {
    static lf_program plain;
    lf_program_copy(&plain, program);
    program->count = 0;
    for (const lf_step *step = plain.steps; step < plain.steps + plain.count; step++) {
        const uint8_t list = list_handed_over(style, step);
        if (list == LF_LIST_NAMES) {
            if (lf_is_outermost(step) || lf_sets_option(step)) {
                *lf_program_push(program) = *step;
            }
            continue;
        }
        const lf_step other =
            lf_one_in(&style->random, 8) ? *step : lf_generate_disturbance(style, list);
        const bool call_is_first = !lf_one_in(&style->random, 6);
        add_thread(style, program, true, call_is_first ? step : &other, 1);
        add_thread(style, program, false, call_is_first ? &other : step, 1);
        *lf_program_push(program) = lf_step_to_join();
    }
}

/* How little it says of a race that the step is in it. */
static int plainness_of(const lf_step *step) {
    const bool adds = lf_basic_op(step->op) == lf_step_to_append(0, lf_literal(0)).op;
    return step->op == lf_step_to_clear(0).op ? 3 : adds ? 2 : !lf_calls_out(step);
}

/* The shrinker has tried `clear` in the place of each step. If it was of no use against the first
 * thread, that one holds its lock, and the second ignores it. */
size_t lf_suspect_in_race(const lf_program *shrunk) {
    size_t suspect = shrunk->count;
    for (size_t i = 0; i < shrunk->count; i++) {
        const size_t count = lf_starts_thread(&shrunk->steps[i]) ? lf_count_actions(shrunk, i) : 0;
        for (const lf_step *step = &shrunk->steps[i + 1]; step <= &shrunk->steps[i + count];
             step++) {
            if (suspect == shrunk->count ||
                plainness_of(step) <= plainness_of(&shrunk->steps[suspect])) {
                suspect = (size_t)(step - shrunk->steps);
            }
        }
    }
    return suspect;
}

bool lf_serialise(const lf_program *program, unsigned order, lf_program *serial) {
    size_t next[LF_THREADS] = {0};
    size_t left[LF_THREADS] = {0};
    size_t threads = 0;
    bool fits = false;
    serial->count = 0;
    for (size_t i = 0; i < program->count; i++) {
        const lf_step *step = &program->steps[i];
        if (lf_starts_thread(step)) {
            next[threads % LF_THREADS] = i + 1;
            i += left[threads++ % LF_THREADS] = lf_count_actions(program, i);
        } else if (!lf_joins(step)) {
            *lf_program_push(serial) = *step;
        } else {
            fits = left[0] + left[1] <= (size_t)LF_THREADS * LF_MAX_IN_THREAD &&
                   order >> (left[0] + left[1]) == 0 &&
                   (size_t)__builtin_popcount(order) == left[1];
            for (unsigned turns = order; left[0] + left[1] > 0; turns >>= 1) {
                const size_t thread = left[turns & 1] > 0 ? turns & 1 : !(turns & 1);
                lf_step *own = lf_program_push(serial);
                *own = program->steps[next[thread]++];
                own->action = false;
                left[thread]--;
            }
            threads = 0;
        }
    }
    return fits;
}
