/* Linked into the core's executable with --wrap, this samples the programs of a run of the six base
 * ops. It appends to three files in the current folder:
 *   resolved       every call that they made, for the ceiling
 *   conventional   the calls that the conventional harness can express, in its byte form
 *   listfuzz       those same calls, in ours
 * In the last two, each program follows its size. */
#include "program/bytes.h"
#include "recorded.h"
#include "run/run.h"

#include <err.h>

void __real_lf_run_configure(const lf_run_options *options);
void __wrap_lf_run_configure(const lf_run_options *options);
unsigned __real_lf_run_program(const lf_program *program);
unsigned __wrap_lf_run_program(const lf_program *program);

enum { SAMPLE_ONE_IN = 8, CONVENTIONAL_OPS = 6, CONVENTIONAL_LISTS = 4 };

static lf_trace trace;

static void append_to(const char *path, const void *bytes, size_t size) {
    FILE *out = fopen(path, "a");
    if (out == NULL || fwrite(bytes, 1, size, out) != size || fclose(out) != 0) {
        err(2, "cannot write %s", path);
    }
}

static void append_input(const char *path, const uint8_t *bytes, size_t size) {
    append_to(path, &size, sizeof size);
    append_to(path, bytes, size);
}

static recorded_step recorded(const lf_call *call) {
    const lf_bound number = call->numbers[0];
    return (recorded_step){.op = (uint8_t)call->op,
                           .list = call->list != LF_UNNAMED ? call->list : call->target,
                           .item_form = call->item.form,
                           .item_list = call->item.list,
                           .implied = call->implied,
                           .item_slot = (lf_index)call->item.value,
                           .number = number.given ? number.value : -(call->op == LF_OP_POP)};
}

static bool is_conventional(const recorded_step *step) {
    const bool sizes = step->op == LF_OP_NEW || step->op == LF_OP_RESIZE;
    return !step->implied && step->list < CONVENTIONAL_LISTS &&
           step->number >= (sizes ? 0 : INT16_MIN) &&
           step->number <= (sizes ? UINT8_MAX : INT16_MAX);
}

static void write_both_forms(const recorded_step *steps, size_t count) {
    static uint8_t bytes[LF_MAX_EVENTS * LF_MAX_STEP_BYTES];
    static lf_program program;
    program.count = 0;
    size_t size = 0;
    for (const recorded_step *step = steps; step < steps + count; step++) {
        if (is_conventional(step)) {
            /* The two harnesses number these ops alike. */
            bytes[size++] = (uint8_t)(step->op + CONVENTIONAL_OPS * step->list);
            bytes[size++] = (uint8_t)step->number;
            bytes[size++] = (uint8_t)((size_t)step->number >> 8);
            *lf_program_push(&program) = (lf_step){
                .op = step->op, .operands = {{.list = step->list}, {.value = step->number}}};
        }
    }
    append_input("conventional", bytes, size);
    append_input("listfuzz", bytes, lf_encode(&program, bytes, sizeof bytes));
}

void __wrap_lf_run_configure(const lf_run_options *options) {
    lf_run_options traced = *options;
    traced.trace = &trace;
    __real_lf_run_configure(&traced);
}

unsigned __wrap_lf_run_program(const lf_program *program) {
    static recorded_step steps[LF_MAX_EVENTS + 1];
    static unsigned programs;
    const unsigned runs = __real_lf_run_program(program);
    if (++programs % SAMPLE_ONE_IN == 0 && !trace.overflowed) {
        for (size_t i = 0; i < trace.count; i++) {
            steps[i] = recorded(&trace.events[i].call);
        }
        steps[trace.count] = (recorded_step){.op = LF_OPS, .implied = true};
        append_to("resolved", steps, (trace.count + 1) * sizeof *steps);
        write_both_forms(steps, trace.count);
    }
    return runs;
}
