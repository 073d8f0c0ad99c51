/* Every hook that an engine or a sanitizer looks for. They share one file because a linker silently
 * drops an archive member that holds only weakly referenced hooks. */
#include "cli/engine.h"
#include "campaign/coverage.h"
#include "campaign/failure.h"
#include "campaign/process.h"
#include "campaign/signature.h"
#include "campaign/worker.h"
#include "cli/assertion.h"
#include "cli/dispatch.h"
#include "program/bytes.h"
#include "run/model/turns.h"
#include "search/mutate.h"

#include <stdlib.h>
#include <string.h>

const char *__asan_default_options(void);
const char *__ubsan_default_options(void);
const char *__tsan_default_options(void);
void __asan_on_error(void);
[[gnu::weak]] void __afl_manual_init(void);

__attribute__((section("__libfuzzer_extra_counters"),
               aligned(64))) static uint8_t features[LF_FEATURES];

static lf_search search;
static lf_program program;
static struct {
    uint8_t bytes[LF_MAX_INPUT_BYTES];
    size_t size;
    bool is_current; /* they are the byte form of `program` */
} encoded;
static lf_progress progress; /* unless this is a worker, which shares its own */

const char *__asan_default_options(void) {
    return LF_ASAN_OPTIONS;
}

const char *__ubsan_default_options(void) {
    return "halt_on_error=1:print_stacktrace=1:report_error_type=1";
}

const char *__tsan_default_options(void) {
    return LF_TSAN_OPTIONS;
}

void __asan_on_error(void) {
    lf_seize_turn();
    if (progress.counters.programs > 0) {
        lf_print_failure(stderr, &(lf_failure){.kind = LF_BY_SANITIZER, .place = progress.place},
                         &program);
    }
}

static void describe(const void *failure) {
    lf_print_failure(stderr, failure, &program);
}

static void report_and_abort(void) {
    const lf_failure failure = lf_failed_check(&progress);
    lf_abort_on_check(failure.name.text, lf_where(&failure), describe, &failure);
}

static void learn(const lf_reply *reply) {
    lf_learn(search.learner, &program, reply);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    const lf_op_set ops = lf_dispatch(argc, argv, !__afl_manual_init);
    lf_learner *learner = lf_worker_learner();
    if (learner == NULL && lf_tested->calls != NULL) {
        learner = lf_start_learner(lf_map_shared(lf_learner_size()));
    }
    lf_start_search(&search, &lf_tested_abilities, &ops, learner);
    lf_gather_constants_of_subject(&search.own_ops.constants);
    lf_run_options options = {.progress = &progress,
                              .on_failure = report_and_abort,
                              .features = features,
                              .on_reply = search.learner != NULL ? learn : NULL};
    lf_worker_configure(&options);
    lf_run_configure(&options);
    return 0;
}

/* Most inputs are what the mutator has just encoded. */
static void decode(const uint8_t *data, size_t size) {
    encoded.is_current =
        encoded.is_current && size == encoded.size && memcmp(data, encoded.bytes, size) == 0;
    if (!encoded.is_current) {
        lf_decode(data, size, &program);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    features[LF_FEATURES - 1] = 1; /* libFuzzer gives up if no input has any feature */
    if (lf_worker_begin_input(data, size)) {
        decode(data, size);
        lf_worker_set_patience(&program);
        lf_charge(search.learner, search.callable, lf_run_program(&program));
        lf_worker_end_input(&program);
    }
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    seed = lf_worker_note_mutation(seed);
    /* New programs find defects sooner than changed ones, so only one in four inherits. */
    decode(data, seed / 16 % 4 == 0 ? size : 0);
    lf_next_program(&search, &program, seed);
    encoded.size = lf_encode_head(
        &program, encoded.bytes, max_size < sizeof encoded.bytes ? max_size : sizeof encoded.bytes);
    encoded.is_current = true;
    memcpy(data, encoded.bytes, encoded.size);
    return encoded.size;
}
