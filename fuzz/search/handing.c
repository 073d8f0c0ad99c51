#include "search/handing.h"

#include "program/plain.h"
#include "search/generate.h"
#include "search/objects.h"

#include <string.h>

enum { EPISODES = 24, TRIES_FOR_A_PARTNER = 8, MOST_PLAIN_ARGUMENTS = 3 };

typedef struct author {
    lf_style *style;
    lf_random *random;
    const lf_learner *learner;
    lf_callable_id callable;
    lf_program *program;
    bool injects_faults; /* in few programs, since each of those runs twice */
} author;

/* ---- Calls ---- */

static void add_argument(lf_step *call, lf_operand argument) {
    size_t place = lf_count_arguments(call);
    if (place == LF_MAX_ARGUMENTS) {
        return;
    }
    for (; argument.keyword == 0 && place > 0 && call->operands[place].keyword != 0; place--) {
        call->operands[place + 1] = call->operands[place];
    }
    call->operands[place + 1] = argument;
}

/* A word from the callable's errors, or 0. */
static lf_name a_hint(const author *self, const lf_step *call) {
    const lf_knowledge *knowledge = &self->learner->knowledge[lf_callable_of(call)];
    return knowledge->hints[lf_below(self->random, knowledge->hint_count)];
}

static lf_operand an_argument(const author *self, const lf_step *call,
                              lf_operand (*generate)(lf_random *)) {
    lf_operand argument = generate(self->random);
    const lf_name hint =
        argument.form == LF_CORE_WORD && lf_one_in(self->random, 2) ? a_hint(self, call) : 0;
    argument.value = hint != 0 ? hint : argument.value;
    return argument;
}

static void add_with_keyword(const author *self, lf_step *call, lf_operand argument) {
    lf_random *random = self->random;
    const lf_keywords *own = &lf_callables[lf_callable_of(call)].keywords;
    const lf_keywords *keywords =
        own->count > 0 && !lf_one_in(random, 3) ? own : &lf_guessed_keywords;
    if (keywords->count > 0) {
        const lf_name hint = lf_one_in(random, 6) ? a_hint(self, call) : 0;
        argument.keyword = hint != 0 ? hint : keywords->each[lf_below(random, keywords->count)];
        add_argument(call, argument);
    }
}

/* The built-in type whose method it is, or LF_CORES. */
static lf_core core_of_receiver(const lf_callable *method) {
    if (lf_callables[method->owner].is_tested) {
        return LF_CORE_NAMED;
    }
    lf_core core = LF_CORE_OBJECT;
    while (core < LF_CORES &&
           strcmp(lf_core_names[core], lf_name_text(lf_callables[method->owner].name)) != 0) {
        core++;
    }
    return core;
}

static bool can_get_receiver(const lf_learner *learner, const lf_callable *callable) {
    return callable->owner == 0 || learner->knowledge[callable->owner].makers.count > 0 ||
           core_of_receiver(callable) < LF_CORES;
}

/* The class has makers. */
static lf_operand make_instance(const author *self, lf_episode *episode, lf_callable_id class) {
    const lf_episode *made =
        &lf_choose_lesson(&self->learner->knowledge[class].makers, self->random)->episode;
    if (lf_hands_over_a_list(&made->call)) {
        memcpy(episode->fillings, made->fillings, sizeof made->fillings);
    }
    episode->maker = made->call;
    episode->maker.op = lf_step_to_keep_result(0).op;
    return (lf_operand){.form = LF_CORE_RESULT};
}

static void add_receiver(const author *self, lf_episode *episode) {
    const lf_callable *method = &lf_callables[self->callable];
    const lf_core core = core_of_receiver(method);
    add_argument(&episode->call, core < LF_CORES ? lf_generate_instance(self->random, core)
                                                 : make_instance(self, episode, method->owner));
}

/* A module's functions often take its own objects. */
static void pass_an_instance(const author *self, lf_episode *episode, size_t place) {
    const lf_learner *learner = self->learner;
    for (int i = 0; i < TRIES_FOR_A_PARTNER && !lf_has_maker(episode); i++) {
        const lf_callable *partner =
            &lf_callables[learner->targets[lf_below(self->random, learner->target_count)]];
        const lf_callable_id class = partner->owner != 0 ? partner->owner : partner->same_as;
        if (learner->knowledge[class].makers.count > 0) {
            episode->call.operands[1 + place] = make_instance(self, episode, class);
        }
    }
}

static bool holds_values(const author *self) {
    return self->style->palette->abilities->nature.values != 0;
}

static lf_operand an_item(const author *self) {
    return (holds_values(self) ? lf_generate_value : lf_generate_item)(self->random);
}

/* Lists that are walked side by side must often be alike. */
static void fill_lists(const author *self, lf_episode *episode) {
    lf_random *random = self->random;
    lf_filling *fillings = episode->fillings;
    fillings[0].object = an_item(self);
    fillings[0].count = lf_generate_count(random);
    fillings[1] = (lf_filling){0};
    fillings[2] = fillings[0];
    if (fillings[0].object.form == LF_CORE_NAMED || lf_one_in(random, 4)) {
        fillings[2].object = an_item(self);
    }
}

static lf_episode invent_episode(const author *self) {
    lf_random *random = self->random;
    const lf_callable *callable = &lf_callables[self->callable];
    lf_episode episode = {.call = lf_step_to_call(callable->name)};
    fill_lists(self, &episode);
    if (callable->owner != 0) {
        add_receiver(self, &episode);
    }
    const size_t first = callable->owner != 0;
    size_t count = callable->least > first ? callable->least : first;
    /* A call with no list can only give an instance, for the methods of its class. */
    const bool needs_list = !lf_episode_has_a_list(&episode) &&
                            (first > 0 || !lf_one_in(random, callable->is_class ? 3 : 12));
    count += needs_list && count == first;
    while (count < callable->most && count < LF_MAX_ARGUMENTS &&
           lf_below(random, 5) < (count < first + MOST_PLAIN_ARGUMENTS ? 2 : 1)) {
        count++;
    }
    const size_t place = lf_one_in(random, 3) ? first : first + lf_below(random, count - first);
    for (size_t i = first; i < count; i++) {
        const bool is_the_list = needs_list && i == place;
        const lf_operand argument = is_the_list
                                        ? lf_generate_handed_list(random)
                                        : an_argument(self, &episode.call, lf_generate_argument);
        if (is_the_list && lf_one_in(random, 12)) {
            add_with_keyword(self, &episode.call, argument);
        } else {
            add_argument(&episode.call, argument);
        }
    }
    const size_t other = first + lf_below(random, count - first);
    if (lf_modules != NULL && other != place && other < count &&
        episode.call.operands[1 + other].keyword == 0 && lf_one_in(random, 3)) {
        pass_an_instance(self, &episode, other);
    }
    if (lf_one_in(random, 6)) {
        add_with_keyword(self, &episode.call, an_argument(self, &episode.call, lf_generate_option));
    }
    return episode;
}

static void vary_call(const author *self, lf_step *call) {
    lf_random *random = self->random;
    const size_t count = lf_count_arguments(call);
    const size_t place = lf_below(random, count);
    const uint32_t draw =
        lf_below(random, count > 0 && 1 + place != lf_place_of_result(call) ? 8 : 4);
    lf_operand *chosen = &call->operands[1 + place];
    const bool is_text = chosen->form == LF_CORE_WORD || chosen->form == LF_CORE_STR;
    const lf_name hint = is_text && lf_one_in(random, 2) ? a_hint(self, call) : 0;
    if (hint != 0) {
        *chosen = (lf_operand){.form = LF_CORE_WORD, .value = hint, .keyword = chosen->keyword};
    } else if (draw < 3) {
        add_with_keyword(self, call, an_argument(self, call, lf_generate_option));
    } else if (draw < 4) {
        add_argument(call, an_argument(self, call, lf_generate_argument));
    } else if (draw < 5 || chosen->form == LF_CORE_NAMED) {
        lf_vary_object(random, chosen);
    } else if (draw < 6) {
        lf_remove_argument(call, place);
    } else {
        const lf_standing *standing = &self->learner->standings[self->callable];
        const bool is_huge = standing->bar == LF_NOT_BARRED && standing->reach >= LF_ACCEPTED &&
                             lf_one_in(random, 16);
        lf_operand argument = is_huge ? lf_generate_huge_number(random)
                                      : an_argument(self, call, lf_generate_argument);
        argument.keyword = chosen->keyword;
        *chosen = argument;
    }
}

static void vary_episode(const author *self, lf_episode *episode) {
    lf_random *random = self->random;
    lf_filling *filling =
        &episode->fillings[lf_one_in(random, 4) ? lf_below(random, LF_FILLINGS) : 0];
    const uint32_t draw = lf_below(random, 10);
    if (draw < 2) {
        fill_lists(self, episode);
    } else if (draw < 3 || (draw < 6 && filling->count == 0)) {
        filling = &episode->fillings[lf_below(random, LF_FILLINGS)];
        filling->object = an_item(self);
        filling->count = lf_generate_count(random);
    } else if (draw < 5 && !holds_values(self)) {
        lf_vary_object(random, &filling->object);
    } else if (draw < 6) {
        filling->count = lf_one_in(random, 8) ? 0 : lf_generate_count(random);
    } else {
        vary_call(self,
                  lf_has_maker(episode) && lf_one_in(random, 2) ? &episode->maker : &episode->call);
    }
}

/* ---- What happens to the lists meanwhile ---- */

static void add_step(const author *self, lf_step step, bool is_action) {
    step.action = is_action;
    *lf_program_push(self->program) = step;
}

/* To empty a list frees its items and its buffer. To fill it again also gets past a callee that
 * looks at its length, and to lengthen it moves the buffer. */
static void disturb(const author *self, const lf_episode *episode, bool is_action) {
    lf_random *random = self->random;
    const uint8_t list = lf_one_in(random, 8);
    const lf_filling *filling = &episode->fillings[list == 0 ? 0 : LF_FILLINGS - 1];
    lf_operand object =
        filling->count > 0 && lf_one_in(random, 2) ? filling->object : an_item(self);
    object = object.form != LF_CORE_NAMED ? object : lf_object_of(LF_CORE_OBJECT, 0, 0);
    const uint32_t draw = lf_below(random, 16);
    if (draw < 8) {
        add_step(self, lf_step_to_clear(list), is_action);
    }
    if (draw < 3) {
        add_step(
            self,
            lf_step_to_fill(list, draw < 2 ? filling->count : lf_generate_count(random), object),
            is_action);
    } else if (draw >= 8 && draw < 10) {
        add_step(self,
                 lf_step_to_fill(list, lf_generate_count(random) * (draw == 8 ? 1 : 4), object),
                 is_action);
    } else if (draw >= 10 && draw < 13) {
        add_step(self, lf_step_to_pop(list, lf_literal(draw == 10 ? 0 : -1)), is_action);
    } else if (draw >= 13) {
        add_step(self, lf_generate_disturbance(self->style, list), is_action);
    }
}

static void arm(const author *self, const lf_lesson *lesson) {
    static const uint8_t answers[] = {LF_ERROR, LF_ERROR, LF_ERROR,
                                      LF_TRUE,  LF_FALSE, LF_NOT_IMPLEMENTED};
    lf_random *random = self->random;
    const uint32_t most = lf_one_in(random, 2) ? lesson->callbacks + 1 : 2;
    const bool acts = !lf_one_in(random, 5);
    const int answer = acts && !lf_one_in(random, 8) ? LF_NATURAL : LF_PICK(random, answers);
    add_step(self, lf_step_to_arm(LF_ON_ANY, 1 + lf_below(random, most), answer), false);
    bool lends = holds_values(self) && lf_has_maker(&lesson->episode);
    for (size_t i = 1; i <= LF_MAX_ARGUMENTS; i++) {
        lends |= lf_can_be_emptied(&lesson->episode.call.operands[i]);
    }
    const bool empties = acts && lends && lf_one_in(random, 3);
    if (empties) {
        add_step(self, lf_step_to_empty_arguments(), true);
    }
    for (bool more = acts && !(empties && lf_one_in(random, 2)); more;
         more = lf_one_in(random, 8)) {
        disturb(self, &lesson->episode, true);
    }
}

/* To iterate over those takes memory in the dict's code, for which the callee is not to answer. */
static bool has_dict_items(const lf_episode *episode) {
    bool found = false;
    for (size_t i = 0; i < LF_MAX_OPERANDS; i++) {
        found |= episode->call.operands[i].shape == LF_IN_ITEMS ||
                 episode->maker.operands[i].shape == LF_IN_ITEMS ||
                 episode->fillings[i % LF_FILLINGS].object.shape == LF_IN_ITEMS;
    }
    return found;
}

/* The lesson's counts are those of an episode like this one. */
static void add_with_modifiers(const author *self, const lf_lesson *lesson, lf_step step) {
    lf_random *random = self->random;
    /* Even where nothing calls back, an item's destructor may. */
    const uint32_t quarters = lesson->reach >= LF_CALLED_BACK ? 3 : lesson->reach >= LF_ENTERED;
    if (self->injects_faults && lesson->reach >= LF_ENTERED && !lf_one_in(random, 4) &&
        !has_dict_items(&lesson->episode)) {
        const uint32_t ordinal = 1 + lf_below(random, lesson->allocations + 2);
        add_step(self, lf_step_to_fail(ordinal, false), false);
    } else if (self->style->may_arm && lf_below(random, 4) < quarters) {
        do {
            arm(self, lesson);
        } while (lf_one_in(random, 8));
    }
    add_step(self, step, false);
}

/* Many a method does nothing until another has been called. */
static void call_a_sibling(const author *self) {
    const lf_learner *learner = self->learner;
    const lf_callable_id class = lf_callables[self->callable].owner;
    const lf_callable_id id =
        (lf_callable_id)(class + 1 +
                         lf_below(self->random,
                                  (uint32_t)(2 * (self->callable - class) + TRIES_FOR_A_PARTNER)));
    if (id >= lf_callables_end || lf_callables[id].owner != class ||
        lf_is_barred(learner, lf_callables[id].same_as)) {
        return;
    }
    const lf_lesson *known = lf_choose_lesson(&learner->knowledge[id].calls, self->random);
    lf_step call = lf_step_to_call(lf_callables[id].name);
    add_argument(&call, (lf_operand){.form = LF_CORE_RESULT});
    while (lf_count_arguments(&call) < lf_callables[id].least % (LF_MAX_ARGUMENTS + 1U)) {
        add_argument(&call, an_argument(self, &call, lf_generate_argument));
    }
    add_step(self, known != NULL && known->was_accepted ? known->episode.call : call, false);
}

static void write_episode(const author *self, const lf_lesson *lesson) {
    lf_random *random = self->random;
    const lf_episode *episode = &lesson->episode;
    lf_write_set_up(episode, self->program);
    const lf_step exporting = lf_step_to_export(0, 0);
    if (lf_allows(self->style, exporting.op) && lf_one_in(random, 8)) {
        add_step(self, exporting, false);
    }
    if (lf_modules != NULL && lf_callables[self->callable].owner != 0 && lf_has_maker(episode) &&
        lf_one_in(random, 2)) {
        call_a_sibling(self);
    }
    /* What was made from a list may still rely on it. */
    if (lf_has_maker(episode) && lf_hands_over_a_list(&episode->maker) && lf_one_in(random, 4)) {
        disturb(self, episode, false);
    }
    if (!lesson->was_accepted || !lf_one_in(random, lesson->gave_builtin ? 32 : 4)) {
        add_with_modifiers(self, lesson, episode->call);
        /* Or else the next episode would get this receiver if its own could not be made. */
        if (lf_has_maker(episode)) {
            add_step(self, lf_step_to_use_result(), false);
        }
        return;
    }
    lf_step keeping = episode->call;
    keeping.op = lf_step_to_keep_result(0).op;
    add_step(self, keeping, false);
    if (lf_one_in(random, 4)) {
        add_step(self, lf_step_to_free(0), false);
    } else {
        disturb(self, episode, false);
    }
    add_with_modifiers(self, lesson, lf_step_to_use_result());
}

/* ---- Programs ---- */

/* A call of the program's to a target. Its reply is not known, so it is taken to be a good one. */
static lf_callable_id inherit(const author *self, lf_lesson *lesson) {
    const lf_program *program = self->program;
    size_t index = lf_below(self->random, program->count);
    while (index < program->count && !lf_calls_out(&program->steps[index])) {
        index++;
    }
    *lesson = (lf_lesson){
        .reach = LF_WALKED_TO_THE_END, .was_accepted = true, .callbacks = 4, .allocations = 4};
    if (index == program->count || lf_unlisted_call(program) != NULL ||
        !lf_read_episode(program, index, &lesson->episode) ||
        lf_any_step(program, lf_has_huge_number)) {
        return 0;
    }
    const lf_callable_id id = lf_callable_of(&lesson->episode.call);
    /* Or else the few callables that the corpus has would get much of the search. */
    const lf_callable_id rival = lf_choose_callable(self->learner, self->random);
    const lf_standing *standings = self->learner->standings;
    const bool is_due = standings[id].spent <= 4 * standings[rival].spent + 1;
    return lf_callables[id].is_target && !lf_is_barred(self->learner, id) && is_due ? id : 0;
}

lf_callable_id lf_generate_calls(lf_style *style, lf_learner *learner, lf_program *program) {
    lf_random *random = &style->random;
    author self = {style, random, learner, 0, program, style->may_inject && lf_one_in(random, 8)};
    lf_lesson inherited;
    const lf_callable_id heir = inherit(&self, &inherited);
    self.callable = heir != 0 ? heir : lf_choose_callable(learner, random);
    program->count = 0;
    lf_generate_settings(style, program);
    lf_charge(learner, self.callable, 1);
    if (heir == 0 && !can_get_receiver(learner, &lf_callables[self.callable])) {
        self.callable = lf_callables[self.callable].owner; /* which may give one */
    }
    const lf_callable *callable = &lf_callables[self.callable];
    if (self.callable == 0 || (callable->is_class && callable->is_hidden) ||
        lf_is_barred(learner, self.callable)) {
        return 0;
    }
    const bool does_well = learner->standings[self.callable].reach >= LF_CALLED_BACK;
    for (int i = 0; i < EPISODES; i++) {
        const lf_lesson *known =
            heir != 0 ? &inherited
            : lf_one_in(random, does_well ? 6 : 2)
                ? NULL
                : lf_choose_lesson(&learner->knowledge[self.callable].calls, random);
        lf_lesson lesson = known != NULL ? *known : (lf_lesson){invent_episode(&self)};
        for (bool varies =
                 known != NULL && !(known->reach >= LF_CALLED_BACK && lf_one_in(random, 4));
             varies; varies = lf_one_in(random, 3)) {
            vary_episode(&self, &lesson.episode);
        }
        write_episode(&self, &lesson);
    }
    return self.callable;
}
