#include "campaign/experiments.h"

#include "search/stand_in.h"

#include <string.h>

typedef struct experiment {
    lf_trial *trial;
    lf_words harm;
} experiment;

static lf_probe_result probe(const lf_program *program, lf_call *call, void *context) {
    const experiment *self = context;
    const lf_failure failure = lf_try(self->trial, program);
    const size_t last = program->count - 1;
    const lf_trace *trace = self->trial->trace;
    for (const lf_event *event = trace->events; event < trace->events + trace->count; event++) {
        if (event->kind == LF_EVENT_CALL && event->call.step == last && !event->call.implied) {
            *call = event->call;
        }
    }
    if (self->trial->fates[last] != LF_RAN || trace->overflowed) {
        return LF_PROBE_VOID;
    }
    if (failure.kind == LF_PASSED) {
        return LF_PROBE_PASSED;
    }
    return strcmp(lf_harm_of(&failure).text, self->harm.text) == 0 ? LF_PROBE_FAILED_ALIKE
                                                                   : LF_PROBE_VOID;
}

static bool needs_width(lf_trial *trial, const lf_program *program) {
    lf_program without = {0};
    for (const lf_step *step = program->steps; step < program->steps + program->count; step++) {
        if (!lf_sets_width(step)) {
            *lf_program_push(&without) = *step;
        }
    }
    const bool passes = without.count < program->count && lf_try(trial, &without).kind == LF_PASSED;
    lf_program_free(&without);
    return passes;
}

lf_evidence lf_experiment(lf_trial *trial, const lf_finding *finding) {
    const lf_program *program = &finding->program;
    const lf_failure *failure = &finding->failure;
    lf_evidence evidence = {failure, program, finding->site};
    if (failure->kind == LF_BY_RUNAWAY || program->count == 0 || failure->place.after_join ||
        lf_any_step(program, lf_has_objects)) {
        return evidence;
    }
    trial->patience = LF_SHORT_PATIENCE;
    evidence.needs_width = needs_width(trial, program);
    if (lf_is_outermost(&program->steps[program->count - 1]) && !failure->place.implied &&
        lf_failing_step(failure, program) + 1 >= program->count) {
        evidence.stand_ins =
            lf_find_stand_ins(program, probe, &(experiment){trial, lf_harm_of(failure)});
    }
    trial->patience = LF_PATIENCE;
    return evidence;
}
