#include "run/run.h"

#include "program/arguments.h"
#include "program/own_ops.h"
#include "program/plain.h"
#include "run/features.h"
#include "run/inspect.h"
#include "run/model/heap.h"
#include "run/model/turns.h"
#include "run/model/view.h"
#include "run/remains.h"
#include "run/step.h"
#include "run/strays.h"
#include "run/threads.h"
#include "run/verdict.h"

#include <limits.h>
#include <string.h>

const char *lf_run_choose(const lf_subject *subject) {
    lf_tested = subject;
    lf_max_index = subject->max_index != 0 ? subject->max_index : INT_MAX;
    lf_failure_handler = lf_pass_verdict;
    const char *problem = lf_declare_own_ops(subject);
    return problem != NULL ? problem : lf_abilities_of(subject, &lf_tested_abilities);
}

void lf_run_start(void) {
    lf_heap_start(lf_tested->prebuilt);
    if (lf_tested->start != NULL) {
        lf_tested->start();
    }
}

void lf_run_configure(const lf_run_options *options) {
    lf_options = *options;
}

void lf_run_autopsy(void) {
    const lf_frame *frame = lf_thread.frame;
    lf_seize_turn();
    if (lf_running.calls_out) {
        lf_take_stack_of_step(&lf_options.progress->crash);
    }
    if (frame == NULL || !frame->calling || frame->is_in_thread) {
        return;
    }
    lf_options.trace = NULL; /* a reproducer is to show the crash, and claim nothing */
    lf_view view;
    if (lf_op_is(frame->call.op, LF_MAKES_LIST) && frame->handle != NULL) {
        lf_view_buffer(&(lf_list){.handle = frame->handle}, &view);
    } else if (frame->list != NULL) {
        lf_view_buffer(frame->list, &view);
    }
}

static size_t width_of(const lf_program *program) {
    if (lf_tested->elements.size != 0) {
        return lf_tested->elements.size;
    }
    for (size_t i = 0; i < program->count; i++) {
        if (lf_sets_width(&program->steps[i])) {
            return (size_t)program->steps[i].operands[0].value;
        }
    }
    return LF_DEFAULT_WIDTH;
}

static void choose_options(const lf_program *program) {
    for (size_t group = 0; group < LF_MAX_OPTION_GROUPS; group++) {
        lf_running.options[group] = lf_tested_abilities.options[group].names[0];
    }
    for (size_t i = program->count; lf_tested_abilities.options[0].count > 0 && i-- > 0;) {
        const lf_step *step = &program->steps[i];
        if (lf_sets_option(step) && lf_lacks(&lf_tested_abilities, step) == NULL) {
            lf_set_option((lf_name)step->operands[0].value);
        }
    }
    lf_running.options_digest = 0;
    for (size_t group = 0; group < LF_MAX_OPTION_GROUPS; group++) {
        lf_running.options_digest = lf_mix(lf_running.options_digest, lf_running.options[group]);
    }
}

static void begin_outermost_step(void) {
    lf_running.digest = 0;
    for (size_t i = 0; i < LF_CALLBACKS; i++) {
        lf_thread.callbacks[i] = 0;
    }
    lf_place *place = &lf_options.progress->place;
    place->fault_fired = place->starved = place->oversized = false;
    place->callback = LF_CALLBACKS;
    lf_model_reset_scratch();
}

static void run_steps(void) {
    lf_modifiers modifiers = {0};
    for (uint32_t i = 0; i < lf_running.program->count; i++) {
        if (lf_is_modifier(lf_running.program->steps[i].op)) {
            i += lf_read_modifier(i, &modifiers);
            continue;
        }
        begin_outermost_step();
        if (lf_cut_short()) {
            break;
        }
        const uint32_t heartbeat = lf_options.progress->heartbeat;
        (lf_joins(&lf_running.program->steps[i]) ? lf_run_join : lf_run_step)(i, modifiers);
        if (lf_options.progress->heartbeat == heartbeat) { /* it was left out */
            lf_catch_up_on_checks();
        }
        modifiers = (lf_modifiers){0};
        lf_thread.arm_count = 0;
    }
    lf_thread.arm_count = 0;
    lf_catch_up_on_checks();
}

static void release_everything(void) {
    const uint32_t end = (uint32_t)lf_running.program->count;
    begin_outermost_step();
    if (lf_model.kept != NULL) {
        lf_run_implied(lf_step_to_use_result(), end);
    }
    for (size_t name = 0; name < LF_ITERATOR_NAMES; name++) {
        if (lf_model.iterators[name].handle != NULL) {
            lf_run_implied(lf_step_to_drop((uint8_t)name), end);
        }
    }
    for (size_t name = 0; name < LF_LIST_NAMES; name++) {
        if (lf_model.named[name] != NULL) {
            lf_run_implied(lf_step_to_free((uint8_t)name), end);
        }
    }
    if (lf_model.list_count > 0) {
        lf_run_implied(lf_step_to_collect(), end);
    }
    if (lf_tested->reset != NULL) {
        lf_tested->reset();
    }
}

static lf_remains run_once(void) {
    lf_running.work = 0;
    lf_running.splits_counts = false;
    lf_running.largest_literal = 0;
    lf_running.last_call.callable = 0;
    lf_options.progress->place =
        (lf_place){.op = lf_step_to_make(0, 0).op, .implied = true, .callback = LF_CALLBACKS};
    lf_trace *trace = lf_options.trace;
    if (trace != NULL) {
        trace->width = lf_running.width;
        memcpy(trace->options, lf_running.options, sizeof trace->options);
        trace->count = 0;
        trace->overflowed = false;
        trace->claim = (lf_claim){0};
    }
    lf_ledger_reset();
    lf_model_reset();
    if (lf_tested->calls != NULL) {
        lf_options.progress->trigger.count = 0;
        lf_tested->calls->begin(lf_running.calls_out);
    }
    lf_heap_begin_program();
    run_steps();
    release_everything();
    lf_remains left;
    left.intact = lf_check_remains(&left.violation, &left.claim);
    left.blocks = lf_heap_end_program();
    left.lost_owners = lf_running.calls_out ? lf_tested->calls->lost_by_constants() : 0;
    return left;
}

/* One run is the program's own. Any other only prepares or explains it, and is neither counted nor
 * shown. */
static void show_runs(bool shown) {
    static lf_counters uncounted;
    lf_running.counters = shown ? &lf_options.progress->counters : &uncounted;
    lf_running.display = shown ? lf_options.display : NULL;
    lf_running.on_reply = shown ? lf_options.on_reply : NULL;
}

/* A callee allocates more when it is first called, so without this the same `fail` or `thread`
 * would hit another allocation in a fresh process. */
static void rehearse(void) {
    show_runs(false);
    lf_running.rehearsing = true;
    run_once();
    lf_running.rehearsing = false;
}

unsigned lf_run_program(const lf_program *program) {
    lf_running.program = program;
    lf_running.width = width_of(program);
    lf_running.absurd_length =
        (lf_index)(LF_ALLOCATION_CAP / (lf_holds_values() ? 1 : lf_running.width));
    choose_options(program);
    lf_running.thorough = false;
    const bool joins = lf_tested->thread_safe && lf_any_step(program, lf_joins);
    lf_running.calls_out =
        lf_tested->calls != NULL && (joins || lf_any_step(program, lf_has_objects));
    lf_running.has_huge_number = lf_running.calls_out && lf_any_step(program, lf_has_huge_number);
    lf_running.defers_checks =
        lf_options.defers_checks && !lf_running.calls_out && !joins && !lf_holds_values();
    lf_running.seeks_strays = lf_running.calls_out && lf_holds_values();
    lf_options.progress->counters.programs++;
    if (lf_running.calls_out && (joins || lf_any_step(program, lf_injects_fault))) {
        rehearse();
    }
    show_runs(true);
    lf_remains left = run_once();
    show_runs(false);
    const unsigned runs = lf_judge_remains(&left, run_once);
    return runs + (lf_running.seeks_strays ? lf_seek_strays(run_once) : 0);
}
