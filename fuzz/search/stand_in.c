#include "search/stand_in.h"

#include "program/plain.h"

/* The states are the step's lists as they are, then emptied, then longer by each of these. */
static const int64_t paddings[] = {1, 2, 3, 4, 5, 7, 8, 12, 33};
enum { STATES = 2 + sizeof paddings / sizeof *paddings, SPARE_LIST = LF_LIST_NAMES - 1 };

typedef enum likeness {
    NONE,    /* it has no way to do what the step does here */
    SIMILAR, /* it leaves the same length, or compares the same items */
    SAME     /* it asks for the very same thing */
} likeness;

typedef struct stand_in {
    likeness likeness;
    lf_step step;
    bool needs_set_up;
    lf_step set_up; /* runs before the modifiers */
} stand_in;

/* ---- The stand-ins. Each is made for a step, and the call that it resolved to. ---- */

typedef stand_in stand_in_maker(const lf_step *step, const lf_call *call);

static bool is_in_place(const lf_call *call) {
    return call->list != LF_UNNAMED && !lf_op_is(call->op, LF_ONLY_READS | LF_NESTS);
}

static lf_operand item_of(const lf_step *step) {
    const int index = lf_operand_in_role(step->op, LF_ROLE_ITEM);
    return index >= 0 ? step->operands[index] : lf_literal(0);
}

static stand_in by_lengthening(const lf_step *step, const lf_call *call) {
    const lf_index added = call->new_length - call->length;
    return (stand_in){is_in_place(call) && added > 0 ? SIMILAR : NONE,
                      added == 1 ? lf_step_to_append(call->list, item_of(step))
                                 : lf_step_to_lengthen(call->list, added)};
}

static stand_in by_appending_its_item(const lf_step *step, const lf_call *call) {
    const bool at_the_end =
        lf_ops[step->op].roles[1] == LF_ROLE_INDEX && call->numbers[0].value >= call->length;
    return (stand_in){at_the_end && call->new_length == call->length + 1 ? SAME : NONE,
                      lf_step_to_append(call->list, item_of(step))};
}

static stand_in by_passing_fresh_items(const lf_step *step, const lf_call *call) {
    lf_step plain = *step;
    plain.op = lf_basic_op(step->op);
    const int item = lf_operand_in_role(plain.op, LF_ROLE_ITEM);
    plain.operands[item >= 0 ? item : 2] = lf_literal(item >= 0 ? 0 : call->numbers[2].value);
    const bool differs = lf_op_is(step->op, LF_PASSES_OWN_SLOT) && plain.op != step->op;
    return (stand_in){differs ? SAME : NONE, plain};
}

static stand_in by_feeding(const lf_step *step, const lf_call *call) {
    return (stand_in){lf_op_is(step->op, LF_SPENDS_ITERATOR) ? SAME : NONE,
                      lf_step_to_feed(call->list, call->new_length - call->length)};
}

/* A hint that is too high makes room which then has to be given back. */
static stand_in by_resizing(const lf_step *step, const lf_call *call) {
    const lf_index hint = lf_op_has_role(step->op, LF_ROLE_HINT) ? call->numbers[1].value : 0;
    const bool overshoots = hint > call->fresh_count;
    const bool resizes = call->new_length != call->length || overshoots;
    return (stand_in){is_in_place(call) && resizes ? SIMILAR : NONE,
                      lf_step_to_resize(call->list, call->new_length), overshoots,
                      lf_step_to_lengthen(call->list, hint)};
}

static stand_in by_clearing(const lf_step *step, const lf_call *call) {
    return (stand_in){lf_op_is(step->op, LF_REMOVES) && call->new_length == 0 ? SAME : NONE,
                      lf_step_to_clear(call->list)};
}

static stand_in by_popping(const lf_step *step, const lf_call *call) {
    const bool has_index = lf_ops[step->op].roles[1] == LF_ROLE_INDEX;
    return (stand_in){is_in_place(call) && call->new_length == call->length - 1 ? SIMILAR : NONE,
                      lf_step_to_pop(call->list, has_index ? step->operands[1] : lf_literal(0))};
}

static stand_in by_assigning_a_list(const lf_step *step, const lf_call *call) {
    const lf_role *roles = lf_ops[step->op].roles;
    return (stand_in){roles[1] == LF_ROLE_AMOUNT && roles[2] == LF_ROLE_BOUND ? SAME : NONE,
                      lf_step_to_assign(call->list, SPARE_LIST, &step->operands[2]), true,
                      lf_step_to_make(SPARE_LIST, call->fresh_count)};
}

static stand_in by_making(const lf_step *step, const lf_call *call) {
    return (stand_in){lf_op_is(step->op, LF_MAKES_LIST) ? SIMILAR : NONE,
                      lf_step_to_make(call->target, call->new_length)};
}

static stand_in by_building_up(const lf_step *step, const lf_call *call) {
    return (stand_in){lf_op_is(step->op, LF_FILLS_SLOTS) && call->list == LF_UNNAMED ? SAME : NONE,
                      lf_step_to_lengthen(call->target, call->new_length), true,
                      lf_step_to_make(call->target, 0)};
}

static stand_in by_slicing(const lf_step *step, const lf_call *call) {
    const lf_operand bounds[] = {lf_literal(0), lf_literal(call->new_length), lf_literal(1)};
    const bool copies = lf_op_is(step->op, LF_MAKES_LIST) && call->list != LF_UNNAMED;
    return (stand_in){!copies                 ? NONE
                      : call->new_length == 0 ? SAME
                                              : SIMILAR,
                      lf_step_to_slice(call->target, call->list, bounds)};
}

static stand_in by_repeating(const lf_step *step, const lf_call *call) {
    return (stand_in){lf_op_has_role(step->op, LF_ROLE_TIMES) ? SAME : NONE,
                      lf_step_to_repeat(call->list, call->list, call->numbers[0].value)};
}

static stand_in by_searching(const lf_step *step, const lf_call *call) {
    const lf_operand of_source = {.form = LF_ITEM_SLOT, .list = call->source};
    return (stand_in){
        lf_op_can_cause(step->op, LF_ON_EQUAL) ? SIMILAR : NONE,
        lf_step_to_search(call->list, call->source != LF_UNNAMED ? of_source : item_of(step))};
}

/* ---- The experiment ---- */

typedef struct experiment {
    const lf_program *original;
    const lf_step *step;   /* its last */
    size_t first_modifier; /* of that step, or the step itself */
    lf_probe *probe;
    void *context;
    lf_program variant;
    /* How the step itself fares in each state. */
    lf_probe_result results[STATES];
    lf_call calls[STATES];
    bool cannot_vary; /* even to lengthen the list fails, so what ops share is broken throughout */
} experiment;

static void prepare(experiment *self, lf_step step) {
    *lf_program_insert(&self->variant, self->first_modifier, 1) = step;
}

static void bring_into_state(experiment *self, size_t state, uint8_t list) {
    if (state > 0 && list != LF_UNNAMED) {
        prepare(self, state == 1 ? lf_step_to_make(list, 0)
                                 : lf_step_to_lengthen(list, paddings[state - 2]));
    }
}

/* Unless `fault` is 0, that allocation fails in place of the one that did. */
static lf_probe_result try_in_state(experiment *self, size_t state, const stand_in *tried,
                                    uint32_t fault, lf_call *call) {
    const lf_call *first = &self->calls[0];
    lf_program *variant = &self->variant;
    lf_program_copy(variant, self->original);
    variant->steps[variant->count - 1] = tried->step;
    for (size_t i = self->first_modifier; fault != 0 && i < variant->count; i++) {
        if (lf_injects_fault(&variant->steps[i])) {
            variant->steps[i].operands[0].value = fault;
        }
    }
    if (tried->needs_set_up) {
        prepare(self, tried->set_up);
    }
    bring_into_state(self, state, first->list);
    if (state > 0 && first->source != first->list && lf_op_walks_items(first->op)) {
        bring_into_state(self, state, first->source); /* lists of two lengths are never compared */
    }
    return self->probe(variant, call, self->context);
}

/* A stand-in may allocate less often than the step. Returns false if no fault makes it fail. */
static bool choose_fault(experiment *self, const stand_in *tried, uint32_t *fault) {
    enum { MOST_TRIES = 4 };
    const uint32_t original = self->calls[0].fault.ordinal;
    for (*fault = 0; *fault == 0 || (*fault < original && *fault < MOST_TRIES); ++*fault) {
        if (try_in_state(self, 0, tried, *fault, &(lf_call){0}) == LF_PROBE_FAILED_ALIKE) {
            return true;
        }
    }
    return false;
}

/* The stand-in must fail wherever the step does. If it is only similar, that could be a defect of
 * its own that fails everywhere; so it must also pass wherever the step does, and once at least. */
static bool explains(experiment *self, stand_in_maker *make) {
    const stand_in first = make(self->step, &self->calls[0]);
    uint32_t fault;
    if (first.likeness == NONE || first.step.op == self->step->op ||
        !choose_fault(self, &first, &fault)) {
        return false;
    }
    bool has_evidence = first.likeness == SAME || self->cannot_vary;
    for (size_t state = 1; state < STATES; state++) {
        const lf_probe_result expected = self->results[state];
        if (expected == LF_PROBE_VOID) {
            continue;
        }
        const stand_in tried = make(self->step, &self->calls[state]);
        if (tried.likeness != SIMILAR && expected == LF_PROBE_PASSED) {
            continue;
        }
        const lf_probe_result result =
            tried.likeness == NONE ? LF_PROBE_PASSED
                                   : try_in_state(self, state, &tried, fault, &(lf_call){0});
        if (result != expected && result != LF_PROBE_VOID) {
            return false;
        }
        has_evidence |= result == LF_PROBE_PASSED;
    }
    return has_evidence;
}

/* The step may serve only to cause the callback in which another op does the harm. */
static bool fails_outside_its_callback(experiment *self, size_t action) {
    lf_program *variant = &self->variant;
    lf_program_copy(variant, self->original);
    lf_step *steps = variant->steps;
    /* Its `on` goes with it, unless that has other actions. */
    const bool is_alone = !steps[action - 1].action && !steps[action + 1].action;
    steps[variant->count - 1] = steps[action];
    steps[variant->count - 1].action = false;
    lf_program_erase(variant, action - is_alone, 1U + is_alone);
    for (size_t i = self->first_modifier; i < variant->count; i++) {
        if (lf_arms_callback(&steps[i])) {
            steps[i].operands[1].value = 1;
        }
    }
    return self->probe(variant, &(lf_call){0}, self->context) == LF_PROBE_FAILED_ALIKE;
}

static lf_op_set try_all(experiment *self) {
    static stand_in_maker *const makers[] = {by_lengthening,
                                             by_appending_its_item,
                                             by_passing_fresh_items,
                                             by_feeding,
                                             by_resizing,
                                             by_clearing,
                                             by_popping,
                                             by_assigning_a_list,
                                             by_making,
                                             by_building_up,
                                             by_slicing,
                                             by_repeating,
                                             by_searching};
    lf_op_set found = {0};
    for (size_t i = 0; i < sizeof makers / sizeof *makers; i++) {
        found.has[makers[i](self->step, &self->calls[0]).step.op] |= explains(self, makers[i]);
    }
    for (size_t i = self->first_modifier; i < self->original->count; i++) {
        const lf_step *step = &self->original->steps[i];
        found.has[step->op] |= step->action && fails_outside_its_callback(self, i);
    }
    return found;
}

lf_op_set lf_find_stand_ins(const lf_program *program, lf_probe *probe, void *context) {
    const size_t last = program->count - 1;
    experiment self = {program, &program->steps[last], last, probe, context};
    while (self.first_modifier > 0 && lf_modified_step(program, self.first_modifier - 1) == last) {
        self.first_modifier--;
    }
    const stand_in itself = {SAME, *self.step};
    self.results[0] = try_in_state(&self, 0, &itself, 0, &self.calls[0]);
    const bool fails = self.results[0] == LF_PROBE_FAILED_ALIKE;
    for (size_t state = 1; state < STATES; state++) {
        self.results[state] = fails && self.calls[0].list != LF_UNNAMED
                                  ? try_in_state(&self, state, &itself, 0, &self.calls[state])
                                  : LF_PROBE_VOID;
    }
    self.cannot_vary = self.calls[0].list != LF_UNNAMED;
    for (size_t state = 2; state < STATES; state++) {
        self.cannot_vary &= self.results[state] == LF_PROBE_VOID;
    }
    const lf_op_set found = fails ? try_all(&self) : (lf_op_set){0};
    lf_program_free(&self.variant);
    return found;
}
