#include "search/shrink.h"

#include "program/arguments.h"
#include "program/plain.h"

enum {
    MOST_STEPS_FOR_PAIRS = 64,
    MOST_STEPS_FOR_SWEEPS = 12,
    LONGEST_SWEEP = 24,
    LAST_STEPS_FOR_HISTORY = 8
};

/* Every accepted change makes the program shorter, or an op or operand simpler, so this ends. */
typedef struct shrinker {
    lf_program *best;
    lf_program candidate;
    lf_predicate *predicate;
    void *context;
    const lf_trace *trace;
    bool progressed;
    bool gave_up;
} shrinker;

static lf_step *start_candidate(shrinker *self) {
    lf_program_copy(&self->candidate, self->best);
    return self->candidate.steps;
}

/* The allocation that fails, or the chance at which a thread gives way; whichever comes last. */
static lf_operand *last_ordinal(const lf_program *program) {
    for (size_t i = program->count; i-- > 0;) {
        const lf_step *step = &program->steps[i];
        if (lf_injects_fault(step) || (lf_starts_thread(step) && step->operands[0].value != 0)) {
            return &program->steps[i].operands[0];
        }
    }
    return NULL;
}

/* Almost any change to a call, or to what came before it, moves that. */
static lf_trial_result try_candidate(shrinker *self) {
    lf_program *candidate = &self->candidate;
    lf_trial_result result = self->predicate(candidate, self->context);
    lf_operand *ordinal = last_ordinal(candidate);
    if (ordinal == NULL || candidate->count > MOST_STEPS_FOR_SWEEPS ||
        !(lf_any_step(candidate, lf_calls_out) || lf_any_step(candidate, lf_joins)) ||
        last_ordinal(self->best) == NULL || ordinal->value != last_ordinal(self->best)->value) {
        return result;
    }
    const int64_t last =
        ordinal->value < LONGEST_SWEEP / 2 ? 2 * ordinal->value + 2 : LONGEST_SWEEP;
    for (int64_t value = 1; value <= last && result == LF_DIFFERS; value++) {
        ordinal->value = value;
        result = self->predicate(candidate, self->context);
    }
    return result;
}

static bool accept(shrinker *self) {
    lf_program *candidate = &self->candidate;
    for (size_t i = 0; i < candidate->count; i++) {
        candidate->steps[i].action &= lf_may_be_action(candidate, i);
    }
    if (self->gave_up || lf_programs_equal(candidate, self->best)) {
        return false;
    }
    const lf_trial_result result = try_candidate(self);
    self->gave_up = result == LF_GIVE_UP;
    if (result == LF_SAME_FAILURE) {
        lf_program_copy(self->best, candidate);
        self->progressed = true;
    }
    return result == LF_SAME_FAILURE;
}

static bool try_erase(shrinker *self, size_t index, size_t count) {
    start_candidate(self);
    lf_program_erase(&self->candidate, index, count);
    return accept(self);
}

/* Modifiers go into the signature, so they go first, in case time runs out. */
static void erase_modifiers(shrinker *self, bool (*is_one)(const lf_step *step)) {
    lf_step *steps = start_candidate(self);
    size_t kept = 0;
    for (size_t i = 0; i < self->best->count; i++) {
        if (!is_one(&steps[i]) && !(steps[i].action && is_one == lf_arms_callback)) {
            steps[kept++] = steps[i];
        }
    }
    self->candidate.count = kept;
    accept(self);
}

/* The width and the options that it starts with, up to `most`. */
static size_t count_settings(const lf_program *program, size_t most) {
    size_t count = 0;
    while (count < most &&
           (lf_sets_width(&program->steps[count]) || lf_sets_option(&program->steps[count]))) {
        count++;
    }
    return count;
}

/* The last join is the one that failed, and it most likely needs only the lists made for it. */
static void erase_earlier_joins(shrinker *self) {
    size_t joins[2] = {0}; /* one past the last two */
    for (size_t i = 0; i < self->best->count; i++) {
        if (lf_joins(&self->best->steps[i])) {
            joins[0] = joins[1];
            joins[1] = i + 1;
        }
    }
    const size_t first = count_settings(self->best, joins[0]);
    try_erase(self, first, joins[0] - first);
}

static void erase_chunks(shrinker *self) {
    for (size_t chunk = (self->best->count + 1) / 2; chunk > 0;
         chunk = chunk == 3 ? 2 : chunk / 2) {
        /* Short chunks slide by one, because a modifier and its step must go together. */
        const size_t advance = chunk <= 3 ? 1 : chunk;
        for (size_t at = 0; at + chunk <= self->best->count && !self->gave_up;) {
            at += try_erase(self, at, chunk) ? 0 : advance;
        }
    }
}

static bool try_operand(shrinker *self, size_t step, size_t index, lf_operand operand) {
    start_candidate(self)[step].operands[index] = operand;
    return accept(self);
}

/* Moves a value towards `floor` by halving the distance. */
static void lower_value(shrinker *self, size_t step, size_t index, int64_t floor) {
    lf_operand operand = self->best->steps[step].operands[index];
    int64_t failing = operand.value;
    int64_t distance = failing - floor;
    while (distance != 0 && failing != floor && !self->gave_up) {
        operand.value = failing - distance;
        if (try_operand(self, step, index, operand)) {
            failing = operand.value;
        }
        distance /= 2;
    }
}

static void simplify_number(shrinker *self, size_t step, size_t index, bool optional) {
    const lf_operand now = self->best->steps[step].operands[index];
    if (now.form == LF_BASE_NONE ||
        (optional && try_operand(self, step, index, (lf_operand){.form = LF_BASE_NONE}))) {
        return;
    }
    /* Small literals first. A negative one gives way only to 0, 1 and 2. */
    for (int64_t value = 0; value <= 2; value++) {
        if ((now.form == LF_BASE_ZERO && now.value == value) ||
            try_operand(self, step, index, (lf_operand){.value = value})) {
            return;
        }
    }
    if (now.form > LF_BASE_MAX &&
        try_operand(self, step, index, (lf_operand){.form = LF_BASE_MAX})) {
        return;
    }
    lower_value(self, step, index, 0);
}

/* Most failures need one protocol, and trials that pass cost the least. */
static void drop_protocols(shrinker *self, size_t step, size_t index) {
    const lf_operand *best = &self->best->steps[step].operands[index];
    lf_operand simpler = *best;
    const uint32_t had = best->protocols;
    for (uint32_t one = 1; one < had && best->protocols == had; one *= 2) {
        simpler.protocols = had & one & LF_EVERY_PROTOCOL;
        if (one == 1 || simpler.protocols != 0) {
            try_operand(self, step, index, simpler);
        }
    }
    for (uint32_t one = 1; one <= best->protocols; one *= 2) {
        simpler.protocols = best->protocols & ~one & LF_EVERY_PROTOCOL;
        try_operand(self, step, index, simpler);
    }
}

/* An argument that it can do without goes, and the next takes its place. */
static void simplify_object(shrinker *self, size_t step, size_t index, bool optional) {
    const lf_operand *best = &self->best->steps[step].operands[index];
    while (optional && best->form != LF_NO_ARGUMENT) {
        lf_remove_argument(&start_candidate(self)[step], index - 1);
        if (!accept(self)) {
            break;
        }
    }
    lf_operand simpler = *best;
    if (best->form == LF_NO_ARGUMENT || best->form == LF_CORE_RESULT ||
        try_operand(self, step, index, (lf_operand){LF_CORE_INT, .keyword = best->keyword}) ||
        (best->form == LF_CORE_INT && best->value == 0 && best->protocols == 0 &&
         best->shape == LF_BARE)) {
        return;
    }
    for (lf_shape shape = LF_BARE; shape < best->shape; shape++) {
        lf_set_shape(&simpler, shape);
        try_operand(self, step, index, simpler);
    }
    if (best->form == LF_CORE_ITEM || (best->form > LF_CORE_OBJECT && best->protocols != 0)) {
        simpler = *best;
        simpler.form = LF_CORE_OBJECT;
        simpler.protocols = best->form == LF_CORE_ITEM ? LF_EVERY_PROTOCOL : best->protocols;
        try_operand(self, step, index, simpler);
    }
    drop_protocols(self, step, index);
    if (best->form != LF_CORE_WORD) {
        lower_value(self, step, index, 0);
    }
}

static void simplify_operand(shrinker *self, size_t step, size_t index) {
    const lf_role_info *role = &lf_roles[lf_ops[self->best->steps[step].op].roles[index]];
    const lf_operand now = self->best->steps[step].operands[index];
    switch (role->syntax) {
    case LF_SYNTAX_LIST:
        for (uint8_t list = 0;
             list < now.list && !try_operand(self, step, index, (lf_operand){.list = list});) {
            list++;
        }
        break;
    case LF_SYNTAX_NUMBER:
        simplify_number(self, step, index, role->optional);
        break;
    case LF_SYNTAX_ITEM:
        if (!try_operand(self, step, index, (lf_operand){0})) {
            try_operand(self, step, index, (lf_operand){.value = now.value});
            lower_value(self, step, index, 0);
        }
        break;
    case LF_SYNTAX_POSITIVE:
        if (now.value != 0 && !(role->optional && try_operand(self, step, index, lf_literal(0)))) {
            lower_value(self, step, index, 1);
        }
        break;
    case LF_SYNTAX_CHOICE:
        /* `any` is no simpler than the callbacks that come after it. */
        for (int64_t value = 0; value < now.value; value++) {
            if ((role != &lf_roles[LF_ROLE_CALLBACK] || value != LF_ON_ANY) &&
                try_operand(self, step, index, lf_literal(value))) {
                break;
            }
        }
        break;
    case LF_SYNTAX_NAME:
        break;
    case LF_SYNTAX_OBJECT:
        simplify_object(self, step, index, role->optional);
        break;
    }
}

static bool names_list(const lf_step *step, size_t index) {
    const lf_syntax syntax = lf_roles[lf_ops[step->op].roles[index]].syntax;
    return syntax == LF_SYNTAX_LIST ||
           lf_object_names_list(&step->operands[index], lf_ops[step->op].roles[index]) ||
           (syntax == LF_SYNTAX_ITEM && step->operands[index].form >= LF_ITEM_LIST);
}

/* Calls the lists a, b, c... in the order in which they appear. */
static void rename_lists(shrinker *self) {
    lf_step *steps = start_candidate(self);
    uint8_t names[LF_LIST_NAMES] = {0};
    uint8_t used = 0;
    for (size_t step = 0; step < self->candidate.count; step++) {
        for (size_t i = 0; lf_ops[steps[step].op].roles[i] != LF_ROLE_END; i++) {
            if (names_list(&steps[step], i)) {
                uint8_t *list = &steps[step].operands[i].list;
                names[*list] = names[*list] ? names[*list] : ++used;
                *list = (uint8_t)(names[*list] - 1);
            }
        }
    }
    accept(self);
}

static bool starts_with_list(const lf_step *step) {
    return lf_ops[step->op].roles[0] != LF_ROLE_END && names_list(step, 0);
}

/* In the candidate, of those before `end`. */
static void erase_steps_of_list(shrinker *self, uint8_t list, size_t end) {
    const lf_step *steps = self->candidate.steps;
    for (size_t i = end; i-- > 0;) {
        if (starts_with_list(&steps[i]) && steps[i].operands[0].list == list) {
            lf_program_erase(&self->candidate, i, 1);
        }
    }
}

/* Many steps only serve to give a list some length or to empty it. One plain step does as well,
 * and can stand for several, which no deletion or smaller operand would find. */
static void replace_with_plain_steps(shrinker *self, size_t index) {
    static const int64_t lengths[] = {1, 2, 3, 4, 5, 8, 9, 16, 17, 65, 129, 600};
    const lf_step step = self->best->steps[index];
    if (!starts_with_list(&step) || lf_is_modifier(step.op)) {
        return;
    }
    const uint8_t list = step.operands[0].list;
    /* Nothing is plainer than the ops that make a list and append to it. */
    const bool is_plainest = step.op == lf_step_to_make(list, 0).op ||
                             step.op == lf_step_to_append(list, lf_literal(0)).op;
    if (step.action && !is_plainest) {
        lf_step *steps = start_candidate(self);
        steps[index] = lf_step_to_clear(list);
        steps[index].action = true;
        if (accept(self)) {
            return;
        }
    }
    for (size_t i = 0;
         i < sizeof lengths / sizeof *lengths && !step.action && !lf_has_objects(&step); i++) {
        start_candidate(self)[index] = lf_step_to_make(list, lengths[i]);
        erase_steps_of_list(self, list, index);
        const bool shorter = self->candidate.count < self->best->count;
        if ((shorter || !is_plainest) && accept(self)) {
            return;
        }
    }
}

/* Some steps can only go together: an append with its pop, or one `next` with one item of the list
 * that it walks. */
static bool try_pair(shrinker *self, size_t first, size_t second) {
    lf_step *step = &start_candidate(self)[first];
    lf_program_erase(&self->candidate, second, 1);
    const lf_role *roles = lf_ops[step->op].roles;
    if (starts_with_list(step) && lf_roles[roles[1]].sizing != LF_NO_SIZE &&
        step->operands[1].value > 0) {
        step->operands[1].value--;
        if (accept(self)) {
            return true;
        }
    }
    lf_program_erase(&self->candidate, first, 1);
    return accept(self);
}

static void erase_pairs(shrinker *self) {
    for (size_t first = 0; first < self->best->count; first++) {
        for (size_t second = first + 1; second < self->best->count && !self->gave_up;) {
            second += !try_pair(self, first, second);
        }
    }
}

/* A step that fails inside a callback may fail as well outside it. */
static void unwrap_actions(shrinker *self) {
    for (size_t on = 0; on < self->best->count; on++) {
        if (lf_arms_callback(&self->best->steps[on])) {
            lf_step *steps = start_candidate(self);
            lf_program_erase(&self->candidate, on, 1);
            for (size_t i = on; i < self->candidate.count && steps[i].action; i++) {
                steps[i].action = false;
            }
            accept(self);
        }
    }
}

/* The harness collects by itself after some steps. If that is what fails, any of them will do, and
 * so will the plain step that says so. */
static void end_with_collection(shrinker *self) {
    if (self->best->count > 0) {
        start_candidate(self)[self->best->count - 1] = lf_step_to_collect();
        accept(self);
    }
}

/* `on any` says less than the callback that it stood for, which may count differently. */
static void name_callbacks(shrinker *self) {
    for (size_t on = 0; on < self->best->count; on++) {
        const lf_operand *arm = self->best->steps[on].operands;
        for (int i = 0; lf_arms_callback(&self->best->steps[on]) && arm[0].value == LF_ON_ANY &&
                        i / LF_CALLBACKS < arm[1].value && i < LF_CALLBACKS * LONGEST_SWEEP;
             i++) {
            lf_operand *named = start_candidate(self)[on].operands;
            named[0].value = i % LF_CALLBACKS;
            named[1].value = 1 + i / LF_CALLBACKS;
            accept(self);
        }
    }
}

/* A result that is kept may as well be used at once: there, or in place of a later step with it. */
static void use_results_at_once(shrinker *self) {
    for (size_t i = 0; i < self->best->count; i++) {
        lf_step call = self->best->steps[i];
        const bool keeps = lf_calls_out(&call) && !lf_op_is(call.op, LF_USES_RESULT);
        call.op = lf_step_to_call(0).op;
        for (size_t later = i; keeps && later < self->best->count; later++) {
            if (later != i && !lf_op_is(self->best->steps[later].op, LF_USES_RESULT)) {
                continue;
            }
            start_candidate(self)[later] = call;
            lf_program_erase(&self->candidate, i, later != i);
            if (accept(self)) {
                break;
            }
        }
    }
}

/* What the best program's step came to. False if it did not run. */
static bool find_call(shrinker *self, size_t step, lf_call *call) {
    if (self->trace == NULL || self->gave_up ||
        self->predicate(self->best, self->context) != LF_SAME_FAILURE) {
        return false;
    }
    const lf_event *events = self->trace->events;
    for (const lf_event *event = events; event < events + self->trace->count; event++) {
        if (event->kind == LF_EVENT_CALL && event->call.step == step && !event->call.implied) {
            *call = event->call;
            return true;
        }
    }
    return false;
}

static size_t first_modifier_of(const lf_program *program, size_t index) {
    while (index > 0 && !lf_is_outermost(&program->steps[index - 1]) &&
           !lf_sets_width(&program->steps[index - 1]) &&
           !lf_sets_option(&program->steps[index - 1])) {
        index--;
    }
    return index;
}

/* All that came before a step may only have given its list a length, which one step can do. */
static void replace_history(shrinker *self, size_t index) {
    const lf_step *step = &self->best->steps[index];
    lf_call call;
    if (!lf_is_outermost(step) || !starts_with_list(step) || !find_call(self, index, &call) ||
        call.list == LF_UNNAMED) {
        return;
    }
    const size_t first = first_modifier_of(self->best, index);
    const size_t settings = count_settings(self->best, first);
    for (int keeps_others = 0; keeps_others <= 1; keeps_others++) {
        start_candidate(self);
        *lf_program_insert(&self->candidate, first, 1) = lf_step_to_make(call.list, call.length);
        if (keeps_others) {
            erase_steps_of_list(self, call.list, first);
        } else {
            lf_program_erase(&self->candidate, settings, first - settings);
        }
        if (self->candidate.count < self->best->count && accept(self)) {
            return;
        }
    }
}

/* `len-1` keeps its meaning while earlier steps go, so it becomes a plain number only at the end.
 * What is near `max` says more as it is than in 19 digits. */
static void spell_out_numbers(shrinker *self, size_t step) {
    const lf_role *roles = lf_ops[self->best->steps[step].op].roles;
    size_t number = 0;
    for (size_t i = 0; roles[i] != LF_ROLE_END; i++) {
        const uint8_t base = self->best->steps[step].operands[i].form;
        const bool is_number = lf_roles[roles[i]].syntax == LF_SYNTAX_NUMBER;
        lf_call call;
        if (is_number && base != LF_BASE_ZERO && base != LF_BASE_NONE && base < LF_BASE_MAX &&
            find_call(self, step, &call)) {
            try_operand(self, step, i, lf_literal(call.numbers[number].value));
        }
        number += is_number;
    }
}

void lf_shrink(lf_program *program, lf_predicate *predicate, void *context, const lf_trace *trace) {
    shrinker self = {.best = program, .predicate = predicate, .context = context, .trace = trace};
    erase_earlier_joins(&self);
    erase_modifiers(&self, lf_arms_callback);
    erase_modifiers(&self, lf_injects_fault);
    erase_modifiers(&self, lf_misuses);
    do {
        self.progressed = false;
        end_with_collection(&self);
        erase_chunks(&self);
        for (size_t step = program->count; step-- > 1 && !self.gave_up;) {
            if (step < program->count && program->count - step <= LAST_STEPS_FOR_HISTORY) {
                replace_history(&self, step);
            }
        }
        for (size_t step = 0; step < program->count && !self.gave_up; step++) {
            replace_with_plain_steps(&self, step);
        }
        for (size_t step = 0; step < program->count && !self.gave_up; step++) {
            for (size_t i = 0; lf_ops[program->steps[step].op].roles[i] != LF_ROLE_END; i++) {
                simplify_operand(&self, step, i);
            }
        }
        rename_lists(&self);
        use_results_at_once(&self);
        if (!self.progressed && program->count <= MOST_STEPS_FOR_PAIRS) {
            name_callbacks(&self);
            unwrap_actions(&self);
            erase_pairs(&self);
        }
        const bool is_small = !self.progressed && program->count <= MOST_STEPS_FOR_PAIRS;
        for (size_t step = 0; is_small && step < program->count; step++) {
            spell_out_numbers(&self, step);
        }
    } while (self.progressed && !self.gave_up);
    lf_program_free(&self.candidate);
}
