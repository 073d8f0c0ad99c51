#include "search/learner.h"

#include "run/features.h"
#include "search/objects.h"

#include <string.h>

enum {
    CANDIDATES = 8,
    FAIR_SHARE = 32,
    /* For its first so many programs, any that can be given a list has at least that, */
    TRIAL_PROGRAMS = 25,
    /* and after so many, none has more. */
    FAVOURED_PROGRAMS = 400
};

size_t lf_learner_size(void) {
    return sizeof(lf_learner) + lf_callables_end * sizeof(lf_knowledge);
}

lf_learner *lf_start_learner(void *memory) {
    lf_learner *learner = memory;
    lf_start_objects();
    for (lf_callable_id id = 1; id < lf_callables_end; id++) {
        const lf_callable *callable = &lf_callables[id];
        const bool can_be_called =
            callable->least <= LF_MAX_ARGUMENTS && !(callable->is_class && callable->is_hidden);
        if (callable->is_target && callable->same_as == id && can_be_called) {
            learner->targets[learner->target_count++] = id;
        }
    }
    return learner;
}

/* What it has had, for the share that it deserves. */
static uint64_t fill_of(const lf_standing *standing) {
    static const uint8_t shares[] = {[LF_UNTRIED] = 1,
                                     [LF_TURNED_AWAY] = 2,
                                     [LF_ENTERED] = 4,
                                     [LF_ACCEPTED] = 12,
                                     [LF_CALLED_BACK] = 24,
                                     [LF_WALKED_ITEMS] = 48,
                                     [LF_WALKED_TO_THE_END] = 128};
    const bool is_on_trial = standing->reach != LF_UNTRIED && standing->spent < TRIAL_PROGRAMS;
    const uint8_t share = shares[standing->reach];
    if (share > FAIR_SHARE && standing->spent > FAVOURED_PROGRAMS) {
        return 128 * FAVOURED_PROGRAMS / share +
               128 * (standing->spent - FAVOURED_PROGRAMS) / FAIR_SHARE;
    }
    return 128 * standing->spent / (is_on_trial && share < FAIR_SHARE ? FAIR_SHARE : share);
}

lf_callable_id lf_choose_callable(const lf_learner *learner, lf_random *random) {
    lf_callable_id best = 0;
    uint64_t lowest = UINT64_MAX;
    for (uint32_t i = 0; i < (best != 0 ? CANDIDATES : 8 * learner->target_count); i++) {
        const lf_callable_id id = learner->targets[lf_below(random, learner->target_count)];
        const uint64_t fill = fill_of(&learner->standings[id]);
        if (fill < lowest && !lf_is_barred(learner, id)) {
            lowest = fill;
            best = id;
        }
    }
    return best;
}

const lf_lesson *lf_choose_lesson(const lf_shelf *shelf, lf_random *random) {
    const lf_lesson *best = NULL;
    for (int i = 0; i < 3 && shelf->count > 0; i++) {
        const lf_lesson *lesson = &shelf->lessons[lf_below(random, shelf->count)];
        best = best == NULL || lesson->reach > best->reach ? lesson : best;
    }
    return best;
}

static uint32_t protocols_among(const lf_step *call) {
    uint32_t protocols = 0;
    for (size_t i = 1; i <= LF_MAX_ARGUMENTS; i++) {
        protocols |= call->operands[i].protocols;
    }
    return protocols;
}

/* A callback that no argument has can only have been an item's. */
static lf_reach reach_of(const lf_episode *episode, const lf_reply *reply) {
    const uint32_t of_arguments = protocols_among(&episode->call) |
                                  (lf_has_maker(episode) ? protocols_among(&episode->maker) : 0);
    const bool maps = reply->protocols == LF_PROTOCOL(LF_ON_CALL) && reply->callbacks > 1;
    if (maps || (reply->protocols & ~of_arguments) != 0) {
        return reply->status == LF_OK ? LF_WALKED_TO_THE_END : LF_WALKED_ITEMS;
    }
    if (reply->status == LF_UNORDERABLE) {
        return LF_TURNED_AWAY;
    }
    return reply->callbacks > 0     ? LF_CALLED_BACK
           : reply->status == LF_OK ? LF_ACCEPTED
                                    : LF_ENTERED;
}

/* An error's message tells how far a call got, where there is no coverage to tell it. What it
 * quotes only echoes the arguments, and an address differs from run to run. */
static uint64_t hash_of_message(const char *at) {
    uint64_t hash = 0;
    for (bool quoted = false; *at != '\0' && (at[0] != '0' || at[1] != 'x'); at++) {
        quoted ^= *at == '\'';
        hash = quoted ? hash : hash * 31 + (uint8_t)*at;
    }
    return hash;
}

/* Where the call has its lists, and which keywords it got past. */
static uint64_t hash_of_form(const lf_step *call, bool with_keywords) {
    uint64_t hash = 0;
    for (size_t i = 1; i <= LF_MAX_ARGUMENTS && call->operands[i].form != LF_NO_ARGUMENT; i++) {
        const lf_operand *argument = &call->operands[i];
        hash = lf_mix(hash, 2U * (with_keywords ? argument->keyword : 0U) +
                                (argument->form == LF_CORE_NAMED));
    }
    return hash;
}

/* Where a new lesson goes, or NULL. A full shelf keeps changing, but never for the worse. */
static lf_lesson *place_for(lf_shelf *shelf, uint32_t hash, lf_reach reach, lf_random *random) {
    uint32_t place = 0;
    while (place < shelf->count && shelf->hashes[place] != hash) {
        place++;
    }
    const bool is_new = place == shelf->count;
    if (is_new && place < LF_SHELF_ROOM) {
        shelf->count++;
    } else {
        place = place < LF_SHELF_ROOM ? place : lf_below(random, LF_SHELF_ROOM);
        const lf_reach there = shelf->lessons[place].reach;
        if (there > reach || (there == reach && !lf_one_in(random, is_new ? 4 : 32))) {
            return NULL;
        }
    }
    shelf->hashes[place] = hash;
    return &shelf->lessons[place];
}

static void note_hint(lf_knowledge *knowledge, lf_name word, lf_random *random) {
    uint32_t place = 0;
    while (place < knowledge->hint_count && knowledge->hints[place] != word) {
        place++;
    }
    knowledge->hint_count += place == knowledge->hint_count && place < LF_HINTS;
    knowledge->hints[place < LF_HINTS ? place : lf_below(random, LF_HINTS)] = word;
}

/* The message starts with the error's class. */
static void note_hints(lf_knowledge *knowledge, const char *message, lf_random *random) {
    for (const char *at = message + strcspn(message, " "); *at != '\0';) {
        const size_t length = strspn(at, "abcdefghijklmnopqrstuvwxyz_");
        const lf_name word = length > 2 ? lf_find_name(at, length, LF_KEYWORD) : 0;
        if (word != 0) {
            note_hint(knowledge, word, random);
        }
        at += length + (length == 0);
    }
}

/* Returns whether it has kept the episode. */
static bool shelve(lf_learner *learner, lf_shelf *shelf, uint64_t hash, const lf_episode *episode,
                   const lf_reply *reply) {
    const lf_reach reach = reach_of(episode, reply);
    lf_lesson *place = place_for(shelf, (uint32_t)(hash >> 32), reach, &learner->random);
    if (place != NULL) {
        *place = (lf_lesson){
            *episode,          reach, reply->status == LF_OK, reply->gave_builtin, reply->callbacks,
            reply->allocations};
    }
    return place != NULL;
}

void lf_learn(lf_learner *learner, const lf_program *program, const lf_reply *reply) {
    lf_episode episode;
    const lf_step *call = &program->steps[reply->step];
    if (!lf_read_episode(program, reply->step, &episode) || lf_has_huge_number(call)) {
        return;
    }
    const lf_callable_id id = lf_callable_of(call);
    const lf_reach reach = reach_of(&episode, reply);
    const uint64_t form = hash_of_form(call, reach > LF_TURNED_AWAY);
    if (reply->result_class != 0 && !lf_has_maker(&episode)) {
        lf_reply as_maker = *reply;
        as_maker.callbacks = as_maker.protocols =
            0; /* those say nothing of what the instance is good for */
        shelve(learner, &learner->knowledge[reply->result_class].makers, lf_mix(form, id), &episode,
               &as_maker);
    }
    if (!lf_episode_has_a_list(&episode)) {
        return;
    }
    lf_standing *standing = &learner->standings[id];
    lf_knowledge *knowledge = &learner->knowledge[id];
    standing->reach = reach > standing->reach ? reach : standing->reach;
    if (standing->reach == LF_TURNED_AWAY && strstr(knowledge->refusal, "list") == NULL) {
        memcpy(knowledge->refusal, reply->message, sizeof knowledge->refusal);
    }
    const uint64_t outcome = lf_mix(hash_of_message(reply->message), reply->protocols);
    if (shelve(learner, &knowledge->calls, lf_mix(outcome, form), &episode, reply) ||
        lf_one_in(&learner->random, 16)) {
        note_hints(knowledge, reply->message, &learner->random);
    }
}
