#include "run/threads.h"

#include "program/arguments.h"
#include "run/display.h"
#include "run/inspect.h"
#include "run/judge.h"
#include "run/model/adopt.h"
#include "run/model/heap.h"
#include "run/model/second_thread.h"
#include "run/orders.h"
#include "run/records.h"
#include "run/step.h"
#include "run/validity.h"

enum { MOST_ITEMS = 20000 /* in all lists, each of which is copied for each order */ };

static_assert(LF_MAX_PARTS <= LF_OUTS, "each part has room for its result");

static lf_parts parts;
static lf_place places[LF_MAX_PARTS];

/* lf_run_join does all that there is to admit and to call. */
LF_RECORD(join, NULL, NULL, lf_predict_no_change);

/* ---- Before ---- */

static uint32_t index_of(const lf_step *step) {
    return (uint32_t)(step - lf_running.program->steps);
}

static bool uses_kept_result(const lf_step *step) {
    bool found = false;
    for (size_t i = 0; lf_calls_out(step) && i < lf_count_arguments(step); i++) {
        found |= step->operands[1 + i].form == LF_CORE_RESULT;
    }
    return found;
}

/* A list that it makes must have a name that is free, and an iterator is for one step alone. */
static bool has_names_to_itself(const lf_call *call) {
    bool is_alone = call->target == LF_UNNAMED || !call->replaces;
    for (const lf_frame *other = parts.frames; other < parts.frames + parts.count; other++) {
        is_alone &= call->target == LF_UNNAMED || call->target != other->call.target;
        is_alone &= call->iterator == LF_UNNAMED || call->iterator != other->call.iterator;
    }
    return is_alone;
}

/* Without an index, it would be given the one that was last before the threads began. */
static bool lacks_a_way_to_say_last(const lf_call *call) {
    return lf_op_has_role(call->op, LF_ROLE_INDEX_OR_LAST) && !call->numbers[0].given &&
           lf_tested->pop == NULL && lf_tested->negatives != LF_FROM_END;
}

static void add_part(const lf_step *step) {
    lf_frame *frame = &parts.frames[parts.count];
    lf_start_frame(frame, step, index_of(step), false);
    frame->is_in_thread = true;
    const lf_admission admission =
        has_names_to_itself(&frame->call) && !lacks_a_way_to_say_last(&frame->call)
            ? lf_admit(frame)
            : LF_NOT_APPLICABLE;
    if (admission != LF_ADMITTED) {
        lf_note_left_out(index_of(step), admission);
    } else if (!lf_is_avoided(frame)) {
        parts.count++;
    }
}

/* Returns whether the step can be a part, and has then made the lists that it reads. */
static bool prepare_part(const lf_step *step, size_t place) {
    if (lf_lacks(&lf_tested_abilities, step) != NULL) {
        lf_note_fate(index_of(step), LF_LACKING);
        return false;
    }
    const lf_admission admission =
        place >= LF_MAX_IN_THREAD ? LF_TOO_LARGE
        : !lf_may_run_in_thread(&lf_tested_abilities, step->op) || uses_kept_result(step)
            ? LF_NOT_APPLICABLE
            : lf_prepare(step, index_of(step));
    if (admission != LF_ADMITTED) {
        lf_note_left_out(index_of(step), admission);
    }
    return admission == LF_ADMITTED;
}

static void choose_parts(const lf_step *const *threads) {
    const lf_step *steps[LF_THREADS][LF_MAX_IN_THREAD + 1] = {{NULL}};
    for (size_t thread = 0; thread < LF_THREADS; thread++) {
        const size_t count = lf_count_actions(lf_running.program, index_of(threads[thread]));
        for (size_t i = 0, kept = 0; i < count; i++) {
            if (prepare_part(threads[thread] + 1 + i, i)) {
                steps[thread][kept++] = threads[thread] + 1 + i;
            }
        }
    }
    parts.count = 0;
    for (size_t thread = 0; thread < LF_THREADS; thread++) {
        parts.in_first_thread = parts.count;
        for (const lf_step *const *step = steps[thread]; *step != NULL; step++) {
            add_part(*step);
        }
    }
    for (size_t place; (place = lf_find_forbidden_part(&parts)) < parts.count;) {
        lf_note_left_out(parts.frames[place].call.step, LF_NOT_APPLICABLE);
        parts.in_first_thread -= place < parts.in_first_thread;
        for (parts.count--; place < parts.count; place++) {
            parts.frames[place] = parts.frames[place + 1];
        }
    }
}

static size_t first_part_of(size_t thread) {
    return thread == 0 ? 0 : thread == 1 ? parts.in_first_thread : parts.count;
}

static lf_schedule ready_thread(const lf_step *line, size_t thread) {
    const lf_schedule schedule = {
        {(uint32_t)line->operands[0].value, (uint32_t)line->operands[1].value}};
    lf_event *event = lf_add_event(LF_EVENT_THREAD);
    if (event != NULL) {
        event->ordinal = schedule.chances[0] + schedule.chances[1];
    }
    lf_count_modifier(line);
    lf_thread.depth++;
    for (size_t i = first_part_of(thread); i < first_part_of(thread + 1); i++) {
        lf_frame *part = &parts.frames[i];
        lf_place *place = &lf_options.progress->place;
        place->step = part->call.step;
        place->op = part->call.op;
        lf_note_fate(part->call.step, LF_RAN);
        lf_ready_call(part);
        part->out = lf_heap_out((uint32_t)i);
        place->refusal = LF_OK;
        places[i] = *place;
    }
    lf_thread.depth--;
    return lf_running.rehearsing ? (lf_schedule){{0}} : schedule;
}

/* ---- Meanwhile ---- */

static void run_thread(unsigned thread) {
    lf_frame *const join = lf_thread.frame; /* NULL in the second */
    lf_progress *progress = lf_options.progress;
    for (size_t i = first_part_of(thread); i < first_part_of(thread + 1); i++) {
        if (i > first_part_of(thread)) {
            lf_offer_turn();
        }
        /* On this stack, since that marks how far down the subject's functions go. */
        lf_frame part = parts.frames[i];
        lf_thread = (lf_thread_state){.frame = &part, .depth = 1};
        progress->place = places[i];
        progress->place.in_thread = true;
        progress->place.callable = places[parts.count - 1].callable;
        lf_note_numbers(&part);
        lf_keep_place();
        lf_call_subject(&part);
        parts.frames[i] = part;
    }
    lf_thread = (lf_thread_state){.frame = join};
}

/* ---- After ---- */

/* What is wrong now is charged to the step that was interrupted. */
static void blame_a_part(void) {
    size_t blamed = 0;
    for (size_t i = 0; i < parts.count; i++) {
        blamed = parts.frames[i].call.step == lf_interrupted_step() ? i : blamed;
    }
    lf_progress *progress = lf_options.progress;
    progress->place = places[blamed];
    progress->place.callable = places[parts.count - 1].callable;
    lf_note_numbers(&parts.frames[blamed]);
}

static void judge_parts(lf_frame *join, bool are_atomic) {
    for (size_t i = 0; i < parts.count; i++) {
        lf_thread.frame = &parts.frames[i];
        parts.results[i] = lf_judge_part(&parts.frames[i]);
    }
    lf_thread.frame = join;
    lf_adopt_everything();
    if (are_atomic) {
        lf_require_an_order(&parts);
    }
}

static void release_parts(void) {
    for (size_t i = 0; i < parts.count; i++) {
        lf_frame *part = &parts.frames[i];
        part->vague = true;
        if (part->call.iterator != LF_UNNAMED) {
            lf_iterator_of(part)->is_invalid = true; /* the model cannot tell where it stands */
        }
        lf_release_operands(part, parts.results[i]);
        if (lf_model.notes_edits) {
            lf_age_iterators(part);
        }
    }
}

static void perform(lf_frame *join, const lf_step *const *threads) {
    lf_options.progress->place.after_join = true;
    lf_ready_call(join);
    const lf_schedule schedules[] = {ready_thread(threads[0], 0), ready_thread(threads[1], 1)};
    lf_thread.frame = join;
    const bool are_atomic = lf_note_start(&parts);
    lf_running.splits_counts = lf_tested_abilities.nature.count_owners != NULL;
    lf_run_on_two_threads(run_thread, schedules);
    join->call.returned = join->vague = true;
    lf_trace_call(join);

    blame_a_part();
    judge_parts(join, are_atomic);
    release_parts();
    lf_inspect_after_step(join, &lf_record_of_join);
    for (size_t i = 0; i < parts.count; i++) {
        lf_count_step(&parts.frames[i], (lf_modifiers){0});
        if (lf_running.display != NULL) {
            lf_display_result(&parts.frames[i]);
        }
    }
    lf_thread.frame = NULL;
}

void lf_run_join(uint32_t index, lf_modifiers modifiers) {
    const lf_step *step = &lf_running.program->steps[index];
    lf_thread.arm_count = 0;
    if (lf_lacks(&lf_tested_abilities, step) != NULL) {
        lf_note_fate(index, LF_LACKING);
        return;
    }
    if (modifiers.threads[1] == NULL || lf_model.slots > MOST_ITEMS) {
        lf_note_left_out(index, modifiers.threads[1] == NULL ? LF_NOT_APPLICABLE : LF_TOO_LARGE);
        return;
    }
    choose_parts(modifiers.threads);
    if (parts.in_first_thread == 0 || parts.in_first_thread == parts.count) {
        lf_note_left_out(index, LF_NOT_APPLICABLE);
        return;
    }
    lf_frame join;
    lf_start_frame(&join, step, index, false);
    lf_count_modifier(step);
    perform(&join, modifiers.threads);
}
