#include "campaign/worker.h"

#include "campaign/coverage.h"
#include "campaign/files.h"
#include "campaign/process.h"
#include "campaign/signature.h"
#include "campaign/trial.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FEWEST_BETWEEN_SPARES = 128, MOST_BETWEEN_SPARES = 4096 };

static lf_trial scout;
static lf_worker_memory *memory;
static lf_noticeboard *noticeboard;
static pid_t supervisor;
static volatile sig_atomic_t told_to_stop;
static bool next_is_mutated;
static uint32_t mutation_seed;

/* The slot that holds the hash, or else an empty one. When the set is full, one to overwrite. */
static size_t slot_of(const lf_noticeboard *board, uint64_t hash) {
    size_t slot = (size_t)(hash % LF_MAX_BAD_INPUTS);
    for (int i = 0; i < 64 && board->bad_inputs[slot] != 0 && board->bad_inputs[slot] != hash;
         i++) {
        slot = (slot + 1) % LF_MAX_BAD_INPUTS;
    }
    return slot;
}

/* Of as much as libFuzzer would load. */
static uint64_t hash_of(const uint8_t *bytes, size_t size) {
    return lf_hash(bytes, size < LF_MAX_INPUT_BYTES ? size : LF_MAX_INPUT_BYTES);
}

void lf_add_bad_input(lf_noticeboard *board, const uint8_t *bytes, size_t size) {
    const uint64_t hash = hash_of(bytes, size);
    board->bad_inputs[slot_of(board, hash)] = hash;
}

void lf_last_input(const lf_worker_memory *dead, lf_input *input) {
    lf_input_from_bytes(input, dead->input, dead->size);
    if (dead->attempt.skipped_count > 0) {
        lf_apply_skips(&dead->attempt, &input->program);
        lf_input_encode(input);
    }
}

/* Between programs libFuzzer may be writing a file, which it should finish. */
static void stop_soon(int number) {
    (void)number;
    told_to_stop = 1;
    if (memory->watched.running && getppid() != supervisor) {
        _exit(0);
    }
}

void lf_become_worker(lf_worker_memory *shared, lf_noticeboard *given) {
    memory = shared;
    noticeboard = given;
    supervisor = getppid();
    dup2(STDERR_FILENO, STDOUT_FILENO);
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = stop_soon, .sa_flags = SA_RESTART}, NULL);
    lf_start_watchdog(&memory->watched, lf_leave);
}

static bool avoids(const lf_step_key *key) {
    return lf_steer_around(&noticeboard->steering, &memory->attempt, key);
}

void lf_worker_configure(lf_run_options *options) {
    if (memory != NULL) {
        options->progress = &memory->watched.progress;
        options->on_failure = lf_leave;
        options->suspects = noticeboard->steering.suspects;
        options->avoids = avoids;
        options->defers_checks = true;
    }
}

lf_learner *lf_worker_learner(void) {
    return memory != NULL ? memory->learner : NULL;
}

/* A spare's engine repeats the seeds that its worker's gave. */
uint32_t lf_worker_note_mutation(uint32_t seed) {
    next_is_mutated = true;
    return mutation_seed = seed + (memory != NULL && memory->has_predecessor ? memory->seed : 0);
}

/* What the engine has learnt since the last spare is lost with it, so they come often at first.
 * Returns true in a spare that has taken over. */
static bool keep_a_spare(void) {
    static uint32_t programs;
    const bool is_due = programs % MOST_BETWEEN_SPARES == 0 ||
                        (programs >= FEWEST_BETWEEN_SPARES && (programs & (programs - 1)) == 0);
    programs++;
    if (!is_due || !lf_leave_spare(&memory->spare, supervisor)) {
        return false;
    }
    programs = 0;
    lf_trial_disown_child(&scout);
    lf_start_watchdog(&memory->watched, lf_leave);
    return true;
}

[[gnu::weak]] void __tsan_init(void);
[[gnu::weak]] void __sanitizer_set_death_callback(void (*callback)(void));

bool lf_worker_begin_input(const uint8_t *bytes, size_t size) {
    if (memory == NULL) {
        return true;
    }
    /* libFuzzer's would save the input, which we have, and can deadlock inside a report. */
    if (__tsan_init) {
        __sanitizer_set_death_callback(NULL);
    }
    if (noticeboard->stop || told_to_stop || memory->runs_left == 0 ||
        (!next_is_mutated && getppid() != supervisor)) {
        memory->stopped = true;
        _exit(0);
    }
    memory->was_mutated = next_is_mutated;
    next_is_mutated = false;
    if (memory->was_mutated) {
        if (memory->has_predecessor && keep_a_spare()) {
            return false; /* its worker has run this one */
        }
        memory->runs_left--;
    } else {
        const uint64_t hash = hash_of(bytes, size);
        if (noticeboard->bad_inputs[slot_of(noticeboard, hash)] == hash) {
            return false;
        }
    }
    memory->size = size < LF_MAX_INPUT_BYTES ? size : LF_MAX_INPUT_BYTES;
    memcpy(memory->input, bytes, memory->size);
    lf_begin_attempt(&memory->attempt, LF_TRUSTED_ONLY, mutation_seed);
    memory->watched.running = true;
    return true;
}

/* A program with a huge number is no finding if it runs away, so it is not worth waiting for. */
void lf_worker_set_patience(const lf_program *program) {
    if (memory != NULL && memory->learner != NULL) {
        memory->watched.patience =
            lf_any_step(program, lf_has_huge_number) ? LF_SHORT_PATIENCE : LF_PATIENCE;
    }
}

/* Ends this worker, so that `run` takes the failure up as if it had been the worker's own. */
[[noreturn]] static void hand_in(const lf_failure *failure, int log) {
    fputs(lf_read_log(log), stderr);
    memory->scouted = *failure;
    lf_leave();
}

static lf_sighting *sighting_of(const lf_failure *failure) {
    return lf_find_sighting(&noticeboard->sightings, lf_symptom_of(failure));
}

/* Runs the program again in a child, with the steps that this process did not dare. A failure there
 * loses nothing that the engine has learnt, and seldom needs a word with `run`. */
static void send_scout(const lf_program *program, lf_daring daring) {
    lf_steering *steering = &noticeboard->steering;
    if (scout.shared == NULL) {
        lf_trial_open(&scout, (lf_run_options){.suspects = steering->suspects, .avoids = avoids});
    }
    lf_begin_attempt(&memory->attempt, daring, mutation_seed);
    scout.patience = memory->watched.patience;
    scout.is_hasty = true;
    lf_failure failure = lf_try(&scout, program);
    if (lf_is_leak(&failure) && lf_is_due(sighting_of(&failure))) {
        scout.is_hasty = false;
        failure = lf_try(&scout, program);
    }
    lf_counters counters = *scout.counters;
    counters.programs = 0;
    lf_add_counters(&memory->watched.progress.counters, &counters);
    if (failure.kind == LF_PASSED) {
        memory->credit -= LF_COST_OF_PASS;
        lf_learn_from_pass(steering, &memory->attempt);
        return;
    }
    const unsigned cost = failure.kind == LF_BY_RUNAWAY ? LF_COST_OF_HANG : LF_COST_OF_FAILURE;
    lf_sighting *sighting = sighting_of(&failure);
    memory->credit -= (int64_t)cost * lf_staleness(sighting);
    lf_charge(memory->learner, failure.place.callable, cost);
    if (lf_is_due(sighting)) {
        hand_in(&failure, scout.log);
    }
    sighting->hits++;
    lf_learn_from_failure(steering, &memory->attempt, lf_failing_step(&failure, program));
}

void lf_worker_end_input(const lf_program *program) {
    if (memory == NULL) {
        return;
    }
    memory->watched.running = false;
    lf_note_coverage();
    lf_learn_from_pass(&noticeboard->steering, &memory->attempt);
    const lf_daring daring = memory->was_mutated ? lf_earn(&memory->credit) : LF_TRUSTED_ONLY;
    if (memory->attempt.skipped_count > 0 && daring != LF_TRUSTED_ONLY) {
        send_scout(program, daring);
    }
}
