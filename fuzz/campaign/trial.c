#include "campaign/trial.h"

#include "campaign/coverage.h"
#include "campaign/process.h"
#include "campaign/signature.h"
#include "program/bytes.h"
#include "search/races.h"
#include "search/shrink.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct lf_trial_memory {
    lf_watched watched;
    lf_trace trace;
    lf_fate fates[LF_MAX_STEPS];
    size_t size;
    uint8_t bytes[LF_MAX_STEPS * LF_MAX_STEP_BYTES];
} lf_trial_memory;

static lf_watched *watched; /* in a child */

static void after_crash(void) {
    if (!watched->crashed) {
        watched->crashed = true;
        lf_note_coverage();
        lf_run_autopsy();
    }
}

[[noreturn]] static void serve(const lf_trial *trial, int socket) {
    lf_trial_memory *shared = trial->shared;
    watched = &shared->watched;
    lf_run_configure(&trial->options);
    dup2(STDERR_FILENO, STDOUT_FILENO); /* a talkative subject must not spoil our output */
    lf_on_crash(after_crash);
    lf_start_watchdog(watched, lf_leave);
    lf_program program = {0};
    for (char token; read(socket, &token, 1) == 1 && token == 'r';) {
        lf_decode(shared->bytes, shared->size, &program);
        shared->watched.running = true;
        lf_run_program(&program);
        shared->watched.running = false;
        lf_note_coverage();
        send(socket, &token, 1, MSG_NOSIGNAL);
    }
    lf_program_free(&program);
    exit(0); /* a coverage build writes its profile now */
}

static void start_child(lf_trial *trial) {
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
        err(2, "cannot open a socket pair");
    }
    trial->child = lf_fork(SIGKILL, trial->log);
    if (trial->child == 0) {
        close(sockets[0]);
        serve(trial, sockets[1]);
    }
    close(sockets[1]);
    trial->socket = sockets[0];
}

static int reap(lf_trial *trial) {
    const int status = lf_wait(trial->child);
    close(trial->socket);
    trial->child = 0;
    return status;
}

void lf_trial_open(lf_trial *trial, lf_run_options options) {
    lf_trial_memory *shared = lf_map_shared(sizeof *shared);
    options.progress = &shared->watched.progress;
    options.on_failure = lf_leave;
    options.trace = &shared->trace;
    options.fates = shared->fates;
    *trial = (lf_trial){.shared = shared,
                        .log = lf_open_log(),
                        .options = options,
                        .counters = &shared->watched.progress.counters,
                        .trace = &shared->trace,
                        .fates = shared->fates,
                        .patience = LF_PATIENCE};
}

lf_failure lf_try(lf_trial *trial, const lf_program *program) {
    lf_trial_memory *shared = trial->shared;
    /* The heartbeat goes on, or the watchdog could take a row of short programs for one long step.
     */
    shared->watched = (lf_watched){.progress.heartbeat = shared->watched.progress.heartbeat + 1,
                                   .progress.is_hasty = trial->is_hasty,
                                   .patience = trial->patience};
    memset(shared->fates, LF_NOT_REACHED, program->count);
    shared->size = lf_encode(program, shared->bytes, sizeof shared->bytes);
    shared->trace.steps = program->steps;
    lf_clear_log(trial->log);
    fflush(stdout);
    if (trial->child == 0) {
        start_child(trial);
    }
    char token = 'r';
    if (send(trial->socket, &token, 1, MSG_NOSIGNAL) == 1 && read(trial->socket, &token, 1) == 1) {
        return (lf_failure){.kind = LF_PASSED};
    }
    return lf_diagnose(&shared->watched, reap(trial), trial->log);
}

void lf_trial_end_child(lf_trial *trial) {
    if (trial->child != 0) {
        send(trial->socket, "q", 1, MSG_NOSIGNAL);
        reap(trial);
    }
}

void lf_trial_kill_child(lf_trial *trial) {
    if (trial->child != 0) {
        kill(trial->child, SIGKILL);
        reap(trial);
    }
}

void lf_trial_disown_child(lf_trial *trial) {
    if (trial->child != 0) {
        close(trial->socket);
        trial->child = 0;
    }
}

typedef struct shrinking {
    lf_trial *trial;
    lf_failure *failure;
    double deadline;
    lf_improved *improved;
    void *context;
    bool stopped;
} shrinking;

static lf_trial_result still_fails(const lf_program *candidate, void *context) {
    shrinking *self = context;
    /* One more second sees most programs through, and half a shrink gives a wrong signature. */
    if (lf_interrupted) {
        self->deadline = fmin(self->deadline, lf_now() + 1);
    }
    if (self->stopped || lf_now() > self->deadline) {
        return LF_GIVE_UP;
    }
    const lf_failure failure = lf_try(self->trial, candidate);
    if (!lf_fails_alike(self->failure, &failure)) {
        return LF_DIFFERS;
    }
    /* With little patience a hog is stopped early, and may then look like a hang. */
    const lf_words name = failure.kind == LF_BY_RUNAWAY ? self->failure->name : failure.name;
    *self->failure = failure;
    self->failure->name = name;
    self->stopped =
        self->improved != NULL && !self->improved(candidate, self->failure, self->context);
    return LF_SAME_FAILURE;
}

/* On one thread the same defect is caught by other checks, so any failure will do. */
static bool fails_on_one_thread(shrinking *self, lf_program *program) {
    lf_program serial = {0};
    lf_failure failure = {.kind = LF_PASSED};
    for (unsigned order = 0; order < LF_ORDERS && failure.kind == LF_PASSED && !self->stopped;
         order++) {
        failure = lf_serialise(program, order, &serial) ? lf_try(self->trial, &serial) : failure;
    }
    if (failure.kind != LF_PASSED) {
        lf_program_copy(program, &serial);
        *self->failure = failure;
        self->stopped = self->improved != NULL && !self->improved(program, &failure, self->context);
    }
    lf_program_free(&serial);
    return failure.kind != LF_PASSED;
}

void lf_shrink_failure(lf_trial *trial, lf_program *program, lf_failure *failure, double deadline,
                       lf_improved *improved, void *context) {
    shrinking self = {trial, failure, deadline, improved, context, false};
    /* A candidate that hangs is of no use otherwise, so it is not worth waiting for either. */
    trial->patience = LF_SHORT_PATIENCE;
    trial->is_hasty = true;
    /* What follows the failing step goes in one trial. */
    lf_program head = *program;
    head.count = failure->place.step;
    head.count = lf_modified_step(program, head.count);
    head.count += head.count < program->count;
    if (head.count < program->count && still_fails(&head, &self) == LF_SAME_FAILURE) {
        program->count = head.count;
    }
    lf_shrink(program, still_fails, &self, trial->trace);
    if (failure->place.after_join && fails_on_one_thread(&self, program)) {
        lf_shrink(program, still_fails, &self, trial->trace);
    }
    trial->patience = LF_PATIENCE;
    trial->is_hasty = false;
}
