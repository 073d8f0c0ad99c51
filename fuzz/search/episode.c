#include "search/episode.h"

#include "program/plain.h"

enum { LONGEST_FILLING = 600, MOST_BULKY_ITEMS = 6 };

bool lf_episode_has_a_list(const lf_episode *episode) {
    return lf_hands_over_a_list(&episode->call) ||
           (lf_has_maker(episode) && lf_hands_over_a_list(&episode->maker));
}

/* Steps are read backwards, so each filling goes in front. Returns whether the step makes list a.
 */
static bool read_filling(const lf_step *step, lf_episode *episode) {
    const lf_operand *operands = step->operands;
    const bool fills = lf_op_has_role(step->op, LF_ROLE_OBJECT);
    const bool makes = lf_op_is(step->op, LF_MAKES_LIST) && lf_op_is(step->op, LF_FILLS_SLOTS);
    if ((fills || makes) && operands[1].value > 0) {
        lf_filling *first = &episode->fillings[operands[0].list == 0 ? 0 : LF_FILLINGS - 1];
        episode->fillings[1] = operands[0].list == 0 ? *first : episode->fillings[1];
        *first = (lf_filling){fills ? operands[2] : lf_object_of(LF_CORE_ITEM, 0, 0),
                              operands[1].value % (LONGEST_FILLING + 1)};
    }
    return makes && operands[0].list == 0;
}

bool lf_read_episode(const lf_program *program, size_t index, lf_episode *episode) {
    *episode = (lf_episode){.call = program->steps[index]};
    episode->call.op = lf_step_to_call(0).op;
    episode->call.action = false;
    bool needs_maker = lf_has_maker(episode);
    for (bool needs_items = true; index-- > 0 && (needs_items || needs_maker);) {
        const lf_step *step = &program->steps[index];
        if (step->action) {
            continue;
        }
        if (needs_maker && lf_calls_out(step) && !lf_op_is(step->op, LF_USES_RESULT)) {
            episode->maker = *step;
            needs_maker = lf_place_of_result(step) != 0;
        }
        needs_items = needs_items && !read_filling(step, episode);
    }
    return !needs_maker;
}

static bool names_another_list(const lf_operand *operands, size_t count) {
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        found |= operands[i].list != 0;
    }
    return found;
}

/* A list that leads to itself in two ways has 2^depth paths, and a callee is not to be blamed for
 * walking them. So b holds no list, and only a's first filling may hold a, once. */
static void write_filling(const lf_episode *episode, size_t place, lf_program *program) {
    lf_filling filling = episode->fillings[place];
    const uint8_t list = place == LF_FILLINGS - 1;
    if (filling.object.form == LF_CORE_NAMED && (list != 0 || filling.object.list == 0)) {
        lf_set_shape(&filling.object,
                     filling.object.shape < LF_IN_PAIR ? filling.object.shape : LF_BARE);
        filling.count = place == 0;
    }
    /* To print hundreds of long items, each of them hundreds of times, takes gigabytes. */
    const bool is_bulky =
        filling.object.form == LF_CORE_NAMED || filling.object.form == LF_CORE_LONG;
    if (is_bulky && filling.count > MOST_BULKY_ITEMS) {
        filling.count = MOST_BULKY_ITEMS;
    }
    if (filling.count > 0) {
        *lf_program_push(program) = lf_step_to_fill(list, filling.count, filling.object);
    }
}

void lf_write_set_up(const lf_episode *episode, lf_program *program) {
    const lf_filling *fillings = episode->fillings;
    *lf_program_push(program) = lf_step_to_make(0, 0);
    if (names_another_list(episode->call.operands, LF_MAX_OPERANDS) ||
        names_another_list(episode->maker.operands, lf_has_maker(episode) ? LF_MAX_OPERANDS : 0) ||
        fillings[0].object.list != 0 || fillings[1].object.list != 0) {
        *lf_program_push(program) = lf_step_to_make(1, 0);
        write_filling(episode, LF_FILLINGS - 1, program);
    }
    write_filling(episode, 0, program);
    write_filling(episode, 1, program);
    if (lf_has_maker(episode)) {
        *lf_program_push(program) = episode->maker;
    }
}
