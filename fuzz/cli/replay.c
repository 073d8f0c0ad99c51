#include "campaign/files.h"
#include "campaign/input.h"
#include "campaign/shortfall.h"
#include "campaign/signature.h"
#include "campaign/trial.h"
#include "cli/commands.h"

#include <err.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct replay {
    lf_trial trial;
    lf_input input;
    size_t passed, failed, errors;
} replay;

static void print_failure(replay *self, const char *path, const lf_failure *failure) {
    printf("FAILED %s: %s\n", path, lf_headline(failure, &self->input.program).text);
    lf_print_failure(stdout, failure, &self->input.program);
    char *report = lf_read_log(self->trial.log);
    fputs(report, stdout);
    free(report);
    self->failed++;
}

static void replay_file(const char *path, void *context) {
    replay *self = context;
    if (lf_load_to_run(path, &self->input)) {
        const lf_failure failure = lf_try(&self->trial, &self->input.program);
        if (failure.kind != LF_PASSED) {
            print_failure(self, path, &failure);
            return;
        }
        lf_words notes;
        if (lf_ran_as_written(path, &self->input, &self->trial, &notes)) {
            printf("ok %s (%" PRIu64 " steps%s)\n", path, self->trial.counters->steps, notes.text);
            self->passed++;
            return;
        }
    }
    printf("ERROR %s\n", path);
    self->errors++;
}

int lf_replay(const lf_arguments *arguments) {
    replay self = {0};
    /* A trial's own standard output goes to its log. */
    // NOLINTNEXTLINE(clang-analyzer-unix.StdCLibraryFunctions): fdopen refuses -1
    FILE *display = arguments->trace ? fdopen(dup(STDOUT_FILENO), "w") : NULL;
    lf_trial_open(&self.trial, (lf_run_options){.display = display});
    for (int i = 0; i < arguments->plan.path_count; i++) {
        const size_t before = self.passed + self.failed + self.errors;
        if (!lf_walk(arguments->plan.paths[i], replay_file, &self)) {
            self.errors++;
        } else if (self.passed + self.failed + self.errors == before) {
            warnx("%s holds no files", arguments->plan.paths[i]);
            self.errors++;
        }
    }
    lf_trial_end_child(&self.trial);
    lf_input_free(&self.input);
    if (self.passed + self.failed + self.errors > 1) {
        printf("replayed: %zu ok, %zu with a finding, %zu in error\n", self.passed, self.failed,
               self.errors);
    }
    return self.errors > 0 ? LF_EXIT_ERROR : self.failed > 0 ? LF_EXIT_FINDING : LF_EXIT_CLEAN;
}
