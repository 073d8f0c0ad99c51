#include "campaign/campaign.h"

#include "campaign/bars.h"
#include "campaign/corpora.h"
#include "campaign/coverage.h"
#include "campaign/declarations.h"
#include "campaign/files.h"
#include "campaign/process.h"
#include "campaign/reach.h"
#include "campaign/reports.h"
#include "campaign/start.h"
#include "campaign/store.h"
#include "campaign/summary.h"
#include "campaign/triage.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_LOG_BYTES = 16 << 20,
    /* About as many programs as could have run while a worker starts. A restart counts as that
     * many, so that --runs ends even if the subject always fails. */
    RUNS_PER_RESTART = 500
};

#define LAST_PROGRAM_SECONDS 1.0

typedef struct worker {
    lf_worker_memory *memory;
    pid_t pid; /* or 0 */
    bool has_started;
    int log;
    double busy_until;  /* once the search is over, the time that it has for its last program */
    uint32_t heartbeat; /* when that time ran out */
} worker;

static char **engine_arguments(const lf_campaign *campaign, uint32_t seed) {
    /* Signals, hangs, memory and crash files are ours to handle. The entropic schedule and hit
     * counts cost more than they find here. Reloading shares the workers' inputs, but by the clock,
     * which a run that must repeat cannot use. */
    static const char *const flags[] = {"-verbosity=0",
                                        "-len_control=0",
                                        "-timeout=0",
                                        "-rss_limit_mb=0",
                                        "-detect_leaks=0",
                                        "-handle_segv=0",
                                        "-handle_bus=0",
                                        "-handle_abrt=0",
                                        "-handle_ill=0",
                                        "-handle_fpe=0",
                                        "-handle_int=0",
                                        "-handle_term=0",
                                        "-handle_xfsz=0",
                                        "-print_funcs=0",
                                        "-entropic=0",
                                        "-use_counters=0",
                                        "-exact_artifact_path=/dev/null"};
    static char *argv[sizeof flags / sizeof *flags + 6];
    const lf_plan *plan = campaign->plan;
    char **next = argv;
    *next++ = lf_format("%s", plan->executable);
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        *next++ = lf_format("%s", flags[i]);
    }
    *next++ = lf_format("-max_len=%d", LF_MAX_INPUT_BYTES);
    *next++ = lf_format("-reload=%d", plan->jobs > 1 && plan->runs == 0 ? 2 : 0);
    *next++ = lf_format("-seed=%u", seed % INT32_MAX + 1); /* to libFuzzer, 0 means any */
    *next = campaign->out.inputs;
    return argv;
}

/* Returns the engine's arguments in the child, and NULL here. */
static char **start_worker(lf_campaign *campaign, worker *self) {
    static uint32_t starts;
    const uint32_t seed = campaign->plan->seed + starts++ * 0x9e3779b9U;
    lf_worker_memory *memory = self->memory;
    *memory = (lf_worker_memory){.watched.patience = LF_PATIENCE,
                                 .seed = seed,
                                 .has_predecessor = self->has_started,
                                 .spare = memory->spare,
                                 .learner = memory->learner,
                                 .runs_left = memory->runs_left,
                                 .credit = memory->credit};
    self->has_started = true;
    lf_clear_log(self->log);
    lf_trial_end_child(&campaign->trial);
    self->pid = lf_wake_spare(&memory->spare);
    self->pid = self->pid != 0 ? self->pid : lf_fork(SIGTERM, self->log);
    if (self->pid != 0) {
        return NULL;
    }
    lf_become_worker(memory, campaign->noticeboard);
    return engine_arguments(campaign, seed);
}

/* The second pass, which checks everything after each step. Returns whether it has put its own
 * failure in place of the worker's. */
static bool name_the_step(lf_trial *trial, const lf_program *program, lf_failure *failure) {
    trial->patience = LF_SHORT_PATIENCE;
    const lf_failure again = lf_try(trial, program);
    trial->patience = LF_PATIENCE;
    const bool is_telling = again.kind != LF_PASSED && again.kind != LF_BY_RUNAWAY;
    *failure = is_telling ? again : *failure;
    return is_telling;
}

static void take_up_failure(lf_campaign *campaign, const worker *self, int status) {
    lf_worker_memory *memory = self->memory;
    lf_noticeboard *noticeboard = campaign->noticeboard;
    const bool was_scouted = memory->scouted.kind != LF_PASSED;
    lf_failure failure =
        was_scouted ? memory->scouted : lf_diagnose(&memory->watched, status, self->log);
    if (!memory->was_mutated) {
        lf_add_bad_input(noticeboard, memory->input, memory->size);
    }
    memory->runs_left -=
        memory->runs_left < RUNS_PER_RESTART ? memory->runs_left : RUNS_PER_RESTART;
    lf_input input = {0};
    lf_last_input(memory, &input);
    const bool is_renamed = memory->watched.progress.owes_checks &&
                            name_the_step(&campaign->trial, &input.program, &failure);
    const int log = is_renamed ? campaign->trial.log : self->log;
    if (lf_bar_callable(campaign, &failure, &input.program)) {
        lf_input_free(&input);
        return;
    }
    lf_charge(memory->learner, failure.place.callable,
              failure.kind == LF_BY_RUNAWAY ? LF_COST_OF_HANG : RUNS_PER_RESTART);
    if (lf_is_only_slow(&campaign->trial, &failure, &input.program)) {
        lf_input_free(&input);
        return;
    }
    lf_learn_from_failure(&noticeboard->steering, &memory->attempt,
                          lf_failing_step(&failure, &input.program));
    /* With no suspect in the program, steering has yet to learn what to keep clear of. */
    lf_sighting *sighting = lf_find_sighting(&noticeboard->sightings, lf_symptom_of(&failure));
    if (sighting != NULL && memory->attempt.tried_count == 0) {
        lf_hasten_next_look(sighting);
    }
    /* Otherwise the harm may have been done earlier, and be in the spare too. */
    if (!lf_triage(campaign, &input, &failure, log)->reproduces) {
        lf_dismiss_spare(&memory->spare);
    }
    lf_input_free(&input);
}

static void examine(lf_campaign *campaign, const worker *self, int status) {
    lf_counters *counters = &self->memory->watched.progress.counters;
    const bool ran_a_program = counters->programs > 0;
    lf_add_counters(&campaign->totals, counters);
    *counters = (lf_counters){0};
    if (self->memory->stopped) {
        return;
    }
    /* Between programs, only the engine or the harness can have ended it. */
    if (ran_a_program &&
        (self->memory->watched.running || self->memory->scouted.kind != LF_PASSED)) {
        take_up_failure(campaign, self, status);
        return;
    }
    char *report = lf_read_log(self->log);
    warnx("a worker ended outside any program, by %s:\n%s",
          lf_cause_of_death(status, report).name.text, report);
    free(report);
    campaign->ending = LF_BROKEN;
}

static void poll_worker(lf_campaign *campaign, worker *self) {
    int status;
    struct rusage usage;
    if (wait4(self->pid, &status, WNOHANG, &usage) == self->pid) {
        self->pid = 0;
        campaign->peak_kilobytes =
            usage.ru_maxrss > campaign->peak_kilobytes ? usage.ru_maxrss : campaign->peak_kilobytes;
        examine(campaign, self, status);
    } else if (lseek(self->log, 0, SEEK_END) > MAX_LOG_BYTES) {
        lf_clear_log(self->log);
    }
}

/* The children of a dead worker come to us: its scout, and any of the subject's. */
static void reap_an_orphan(const lf_campaign *campaign, const worker *workers) {
    siginfo_t child = {0};
    bool is_awaited = waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) != 0 ||
                      child.si_pid == 0 || child.si_pid == campaign->trial.child;
    for (const worker *each = workers; each < workers + campaign->plan->jobs; each++) {
        is_awaited |= child.si_pid == each->pid || child.si_pid == each->memory->spare.pid;
    }
    if (!is_awaited) {
        lf_wait(child.si_pid);
    }
}

/* A worker that is told to stop finishes its program first; or, if that takes long, at least its
 * step, so that a failure or a hang under way is not lost. */
static void hurry(worker *self) {
    const lf_watched *watched = &self->memory->watched;
    self->busy_until = self->busy_until == 0 ? lf_now() + LAST_PROGRAM_SECONDS : self->busy_until;
    if (lf_now() < self->busy_until) {
        self->heartbeat = watched->progress.heartbeat;
    } else if (watched->running && watched->progress.heartbeat != self->heartbeat) {
        self->memory->stopped = true;
        kill(self->pid, SIGKILL);
    }
}

static char **supervise(lf_campaign *campaign, worker *workers) {
    for (bool working = true; working;) {
        working = false;
        lf_counters so_far = {0};
        for (worker *each = workers; each < workers + campaign->plan->jobs; each++) {
            if (each->pid != 0) {
                poll_worker(campaign, each);
            }
            const bool stop = campaign->noticeboard->stop = lf_should_stop(campaign);
            if (stop && each->pid != 0) {
                hurry(each);
            }
            char **engine_argv = each->pid == 0 && !stop && each->memory->runs_left > 0
                                     ? start_worker(campaign, each)
                                     : NULL;
            if (engine_argv != NULL) {
                return engine_argv;
            }
            working |= each->pid != 0;
            lf_add_counters(&so_far, &each->memory->watched.progress.counters);
        }
        lf_add_counters(&so_far, &campaign->totals);
        lf_print_progress(campaign, &so_far);
        reap_an_orphan(campaign, workers);
        usleep(working ? 4000 : 0);
    }
    return NULL;
}

/* Returns the engine's arguments in a new worker, and NULL here once the search is over. */
static char **search(lf_campaign *campaign) {
    const lf_plan *plan = campaign->plan;
    worker *workers = lf_resize_array(NULL, plan->jobs, sizeof *workers);
    if (lf_tested->calls != NULL) {
        campaign->learners = lf_resize_array(NULL, plan->jobs, sizeof(lf_learner *));
    }
    for (unsigned i = 0; i < plan->jobs; i++) {
        workers[i] =
            (worker){.memory = lf_map_shared(sizeof(lf_worker_memory)), .log = lf_open_log()};
        workers[i].memory->runs_left = plan->runs != 0 ? (plan->runs + i) / plan->jobs : UINT64_MAX;
        if (campaign->learners != NULL) {
            workers[i].memory->learner = campaign->learners[i] =
                lf_start_learner(lf_map_shared(lf_learner_size()));
        }
    }
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    char **engine_argv = supervise(campaign, workers);
    for (unsigned i = 0; engine_argv == NULL && i < plan->jobs; i++) {
        lf_dismiss_spare(&workers[i].memory->spare);
    }
    free(workers);
    return engine_argv;
}

static const char *why_untested(const lf_campaign *campaign) {
    if (lf_modules != NULL && campaign->learners != NULL && lf_count_reached(campaign) == 0) {
        return "no callable that --module names was entered with a list";
    }
    if (campaign->totals.items == 0 && lf_count_declined(&campaign->totals) > 0) {
        return "the adapter declined every step that would have put an item in a list";
    }
    return campaign->totals.steps == 0 ? "no step reached the subject and passed" : NULL;
}

static int conclude(lf_campaign *campaign) {
    lf_trial_end_child(&campaign->trial);
    campaign->corpus_size = lf_close_out(&campaign->out);
    if (campaign->ending != LF_BROKEN) {
        campaign->ending =
            lf_interrupted || campaign->plan->is_incomplete ? LF_INTERRUPTED : LF_COMPLETE;
    }
    if (campaign->ending == LF_COMPLETE && lf_tally_findings(campaign->findings).new_defects == 0 &&
        why_untested(campaign) != NULL) {
        warnx("%s, so nothing was tested", why_untested(campaign));
        campaign->ending = LF_BROKEN;
    }
    if (campaign->ending == LF_COMPLETE &&
        !(campaign->plan->stops_at_first &&
          lf_tally_findings(campaign->findings).new_defects > 0)) {
        campaign->never_entered = lf_functions_never_entered();
    }
    lf_take_stock(campaign);
    if (campaign->ending == LF_BROKEN) {
        lf_write_reports(campaign); /* in case one of them was the first thing to fail */
    }
    lf_print_summary(campaign);
    if (campaign->ending == LF_BROKEN || !campaign->regressions_tried) {
        return LF_EXIT_ERROR;
    }
    if (lf_tally_findings(campaign->findings).new_defects > 0) {
        return LF_EXIT_FINDING;
    }
    return campaign->ending == LF_COMPLETE ? LF_EXIT_CLEAN : LF_EXIT_ERROR;
}

static bool can_read_folder(const char *path) {
    char *folder = lf_format("%s/", path);
    const bool readable = access(folder, R_OK) == 0;
    if (!readable) {
        warn("cannot read the folder %s", path);
    }
    free(folder);
    return readable;
}

int lf_run_campaign(const lf_plan *plan, char ***engine_argv) {
    static lf_campaign campaign;
    campaign = (lf_campaign){.plan = plan,
                             .started = lf_now(),
                             .deadline = plan->seconds > 0 ? lf_now() + plan->seconds : INFINITY,
                             .noticeboard = lf_map_shared(sizeof(lf_noticeboard))};
    lf_buffer_open(&campaign.notes);
    /* The reports say that the run is incomplete before anything can keep it from completing. */
    if (!lf_choose_out(&campaign.out, plan) || !lf_write_reports(&campaign) ||
        (plan->corpus != NULL && !can_read_folder(plan->corpus)) ||
        (plan->mode == LF_BATCH && !lf_open_store(plan, LOCK_SH)) ||
        !lf_open_out(&campaign.out, plan)) {
        return LF_EXIT_ERROR;
    }
    lf_catch_interrupts();
    lf_start_subject();
    lf_trial_open(&campaign.trial, (lf_run_options){0});
    const char *problem = lf_try_declarations(&campaign.trial);
    if (problem != NULL) {
        errx(LF_EXIT_ERROR, "the adapter breaks a rule of listfuzz.h: %s", problem);
    }
    if (plan->mode != LF_TRIAGE && lf_tested->calls == NULL) {
        lf_start_coverage();
    }
    const bool is_job = plan->mode == LF_CHANGE || plan->mode == LF_BATCH;
    const size_t stored = is_job ? lf_announce_loading(plan) : 0;
    lf_print_start(&campaign);
    lf_replay_corpora(&campaign);
    *engine_argv = plan->mode != LF_TRIAGE ? search(&campaign) : NULL;
    if (*engine_argv != NULL) {
        return LF_BECOME_WORKER;
    }
    const int status = conclude(&campaign);
    if (is_job) {
        lf_announce_saving(plan, stored);
        lf_post_summary(&campaign);
    }
    return status;
}
