/* Serves a reproducer, which makes the calls itself. Its `main` counts as one step that
 * never ends, and each action as a step inside it. */
#include "listfuzz_reproducer.h"
#include "run/inspect.h"
#include "run/model/heap.h"
#include "run/model/pieces.h"
#include "run/model/stop.h"
#include "run/model/turns.h"
#include "run/model/view.h"
#include "run/ops/calls.h"
#include "run/outcome.h"
#include "run/run.h"
#include "search/random.h"

#include <stdlib.h>
#include <string.h>

#define FRAME lf_thread.frame

static lf_progress progress;
static lf_frame outermost;
static int (*actions[LF_MAX_ARMS])(void);
static size_t room_at_start;

static void report_and_abort(void) {
    fprintf(stderr, "expected %s, but got %s\n", progress.verdict.expected,
            progress.verdict.actual);
    abort();
}

/* The hooks ask the step's op whether it can have a length hint, so the step gets one that can. */
static lf_faults *enter(lf_frame *frame) {
    lf_op op = 0;
    while (!lf_op_has_role(op, LF_ROLE_HINT)) {
        op++;
    }
    *frame = (lf_frame){.call = lf_blank_call(op, 0), .outer = FRAME};
    frame->call.length = PTRDIFF_MAX; /* no limit on the keys that sorts ask for */
    FRAME = frame;
    return lf_faults_swap(&frame->faults);
}

static int act(size_t arm) {
    lf_frame frame;
    lf_faults *faults = enter(&frame);
    lf_thread.depth++;
    const int answer = actions[arm]();
    lf_thread.depth--;
    lf_faults_swap(faults);
    FRAME = frame.outer;
    return answer;
}

static void start(void) {
    lf_run_configure(
        &(lf_run_options){.progress = &progress, .on_failure = report_and_abort, .act = act});
    const char *problem = lf_run_choose(&listfuzz_subject);
    if (problem != NULL) {
        lf_adapter_mistake(problem);
    }
    lf_run_start();
}

void lf_begin(size_t element_size) {
    if (lf_tested == NULL) {
        start();
    }
    FRAME = NULL;
    lf_running.width = element_size;
    lf_running.counters = &progress.counters;
    lf_ledger_reset();
    lf_model_reset();
    room_at_start = lf_ledger_room();
    lf_heap_begin_program();
    enter(&outermost);
}

void lf_choose_option(const char *name) {
    lf_set_option(lf_option_named(name));
}

int64_t lf_end(void) {
    for (lf_id id = 1; id <= room_at_start - lf_ledger_room(); id++) {
        if (lf_objects[id].pinned) {
            lf_drop_reference(id, lf_image(id));
        }
    }
    if (lf_tested->reset != NULL) {
        lf_tested->reset();
    }
    lf_violation violation;
    lf_claim claim;
    if (!lf_check_remains(&violation, &claim)) {
        lf_fail(&violation, claim);
    }
    lf_faults_swap(NULL);
    return lf_heap_end_program();
}

void lf_fail_allocation(uint32_t ordinal, bool onward) {
    FRAME->call.fault = (lf_fault){ordinal, onward};
    FRAME->faults = (lf_faults){.fault = FRAME->call.fault};
}

void lf_arm_callback(const char *callback, uint32_t ordinal, int (*action)(void)) {
    lf_callback named = 0;
    while (named < LF_CALLBACKS && strcmp(lf_callback_name(named), callback) != 0) {
        named++;
    }
    if (named == LF_CALLBACKS || lf_thread.arm_count == LF_MAX_ARMS) {
        lf_give_up("lf_arm_callback got an unknown callback, or one too many");
    }
    memset(lf_thread.callbacks, 0, sizeof lf_thread.callbacks);
    actions[lf_thread.arm_count] = action;
    lf_thread.arms[lf_thread.arm_count++] = (lf_arm){named, ordinal};
}

void lf_pass_index_objects(void) {
    FRAME->call.index_objects = true;
}

void lf_disarm(void) {
    FRAME->call.index_objects = false;
    lf_thread.arm_count = 0;
}

void lf_check_in_callbacks(void *list, bool is_being_sorted) {
    static lf_list checked;
    checked = (lf_list){.handle = list, .sorts = is_being_sorted};
    FRAME->list = &checked;
    FRAME->calling = list != NULL;
}

/* ---- Threads ---- */

static lf_line told[LF_THREADS]; /* by each; the lists go after the second's */
static thread_local unsigned own_thread;
static thread_local lf_frame thread_frame;
static thread_local lf_faults *faults_before_thread;
static unsigned threads_left;

void lf_shuffle_turns(uint32_t attempt, uint32_t chances) {
    lf_random random = {attempt};
    lf_schedule schedules[LF_THREADS];
    for (size_t thread = 0; thread < LF_THREADS; thread++) {
        for (size_t i = 0; i < 2; i++) {
            schedules[thread].chances[i] =
                thread + i == 0 || lf_one_in(&random, 2) ? 1 + lf_below(&random, chances) : 0;
        }
        lf_clear_line(&told[thread]);
    }
    threads_left = LF_THREADS;
    lf_begin_turns(schedules);
}

void lf_enter_thread(unsigned number) {
    own_thread = number - 1;
    lf_enter_turns(own_thread);
    faults_before_thread = enter(&thread_frame);
    lf_thread.depth += number;
}

void lf_leave_thread(void) {
    lf_take_turn();
    lf_thread.depth -= own_thread + 1;
    lf_faults_swap(faults_before_thread);
    FRAME = thread_frame.outer;
    const bool is_last = --threads_left == 0;
    lf_leave_turns();
    if (is_last) {
        lf_end_turns();
    }
}

void lf_tell_result(int status, const void *item, const lf_index *number) {
    lf_take_turn();
    const lf_id id = status == LF_OK && item != NULL ? lf_identify(item) : 0;
    lf_add_result(&told[own_thread], status, item != NULL ? &id : NULL, number);
    lf_offer_turn();
}

void lf_tell_list(const char *name, void *list) {
    if (list != NULL) {
        lf_add_word(&told[1], "|");
        lf_add_word(&told[1], name);
    }
    for (lf_index i = 0; list != NULL && i < lf_view_of(list).length; i++) {
        lf_add_value(&told[1], lf_identify(lf_slot(list, i)));
    }
}

void lf_assert_outcome(const char *const *allowed) {
    lf_add_word(&told[0], "|");
    lf_add_word(&told[0], told[1].text);
    while (*allowed != NULL && strcmp(*allowed, told[0].text) != 0) {
        allowed++;
    }
    if (*allowed == NULL) {
        fprintf(stderr, "expected what some order of the calls gives, but got %s\n", told[0].text);
        abort();
    }
}

void lf_assert_no_owners(void) {
    for (lf_id id = 1; id <= room_at_start - lf_ledger_room(); id++) {
        if (lf_as_list(id) == NULL && lf_owners(id) != 0) {
            fprintf(stderr, "expected no owner of element #%u, but got %d\n", (unsigned)id,
                    (int)lf_owners(id));
            abort();
        }
    }
}

/* ---- Elements ---- */

static lf_id id_in(const void *slot) {
    lf_id id;
    return lf_ledger_find(slot, &id) ? id : 0;
}

const void *lf_element(lf_kind kind, int64_t value) {
    lf_take_turn();
    return lf_image(lf_ledger_make_element(kind, value));
}

void lf_track(void *list) {
    lf_take_turn();
    lf_model_add_list(list);
}

void *lf_tracked(lf_id list) {
    return lf_as_list(list)->handle;
}

const void *lf_blank(void) {
    return lf_image(0);
}

void *lf_out(void) {
    return lf_heap_out(lf_thread.depth);
}

const void *lf_hold(const void *slot) {
    const lf_id id = lf_identify(slot);
    lf_take_reference(id);
    return lf_image(id);
}

void lf_release(const void *element) {
    lf_take_turn();
    lf_drop_reference(id_in(element), element);
}

void lf_release_unless_taken(const void *element, int status) {
    if (!lf_subject_takes(status)) {
        lf_release(element);
    }
}

/* ---- Batches ---- */

static void make_batch(lf_call like, lf_index count) {
    if (FRAME == &outermost) { /* in an action, the batch of the call around it is still in use */
        lf_model_reset_scratch();
    }
    FRAME->call.fresh_count = count;
    FRAME->fresh = lf_scratch((size_t)count, sizeof(lf_id));
    for (lf_index i = 0; i < count; i++) {
        FRAME->fresh[i] = lf_ledger_make_element(LF_PLAIN, lf_fresh_value(&like, i));
    }
}

void lf_make_counting(lf_index count, lf_index first_value) {
    make_batch((lf_call){.first_value = first_value}, count);
}

void lf_make_stepping(lf_index count, lf_index step) {
    make_batch((lf_call){.value_step = (uint16_t)(step + LF_GROW_MODULUS)}, count);
}

int lf_append_batch(void *list) {
    return lf_append_fresh(FRAME, list);
}

int lf_insert_batch(void *list, lf_index index) {
    return lf_insert_fresh(FRAME, list, index);
}

int lf_call_own_op(const char *name, void *list, lf_operands operands) {
    const lf_op op = lf_op_named(name, strlen(name));
    if (op == LF_OPS || !lf_is_own_op(op)) {
        lf_give_up("lf_call_own_op got the name of an op that the adapter does not have");
    }
    if (operands.elements == NULL && !lf_op_has_role(op, LF_ROLE_AMOUNT)) {
        operands.elements = lf_blank();
    }
    return lf_call_with_fresh(FRAME, &lf_tested->own_ops[op - LF_FIRST_OWN_OP], list, operands);
}

static lf_view view_of_items(void *list) {
    lf_view view = lf_view_of(list);
    if (lf_tested->walk != NULL) {
        lf_gather_pieces(&(lf_list){.handle = list}, &view);
    }
    return view;
}

void lf_fill_from_batch(void *list, lf_index first_slot) {
    const lf_view view = view_of_items(list);
    for (lf_index i = 0; i < FRAME->call.fresh_count; i++) {
        const void *element = lf_image(FRAME->fresh[i]);
        if (lf_tested->fill != NULL) {
            lf_tested->fill(list, first_slot + i, element);
        } else {
            memcpy(lf_slot_in(&view, first_slot + i), element, lf_running.width);
        }
        lf_hand_over_fresh(FRAME);
    }
}

void lf_hint_batch(lf_index hint) {
    FRAME->call.numbers[1] = (lf_bound){true, hint};
}

void lf_release_batch(void) {
    for (lf_index i = FRAME->handed_over; i < FRAME->call.fresh_count; i++) {
        lf_drop_reference(FRAME->fresh[i], lf_image(FRAME->fresh[i]));
    }
    FRAME->handed_over = FRAME->call.fresh_count = 0;
    FRAME->call.numbers[1] = (lf_bound){0};
}

/* ---- What claims read ---- */

lf_view lf_view_of(void *list) {
    lf_view view;
    lf_take_view(list, &view);
    return view;
}

const void *lf_slot(void *list, lf_index index) {
    const lf_view view = view_of_items(list);
    return lf_slot_in(&view, index);
}

bool lf_is_object(const void *slot, lf_id id) {
    return lf_slot_holds(slot, id);
}

bool lf_is_any_object(const void *slot) {
    return lf_ledger_find(slot, &(lf_id){0});
}

bool lf_is_live_object(const void *slot) {
    lf_id id;
    return lf_ledger_find(slot, &id) && lf_may_be_in_a_slot(id);
}

int64_t lf_owners(lf_id id) {
    const lf_object *object = &lf_objects[id]; /* a mended list may skip the action that makes it */
    return object->count != NULL ? (int64_t)(int32_t)*object->count - object->pinned : 0;
}

void lf_assert_buffer(void *list) {
    lf_view view;
    lf_view_buffer(&(lf_list){.handle = list}, &view);
}

void lf_assert_sound(void *list) {
    lf_assert_buffer(list);
    lf_require_invariants(&(lf_list){.handle = list});
}

int lf_character(size_t index) {
    return index < FRAME->text_length ? (unsigned char)FRAME->text[index] : 0;
}
