/* The commands that turn one form of a program into another: show, pack, shrink and emit. */
#include "campaign/confirm.h"
#include "campaign/files.h"
#include "campaign/folder.h"
#include "campaign/input.h"
#include "campaign/signature.h"
#include "campaign/trial.h"
#include "cli/commands.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>

int lf_show(const lf_arguments *arguments) {
    lf_input input = {0};
    const bool loaded = lf_load(arguments->plan.paths[0], &input);
    if (loaded) {
        lf_print_program(stdout, &input.program, &lf_tested_abilities);
    }
    lf_input_free(&input);
    return loaded ? LF_EXIT_CLEAN : LF_EXIT_ERROR;
}

typedef struct packing {
    const char *folder;
    lf_input input;
    size_t packed, errors;
} packing;

static void pack_file(const char *path, void *context) {
    packing *self = context;
    char *saved = lf_load(path, &self->input) ? lf_save_by_hash(self->folder, &self->input) : NULL;
    self->packed += saved != NULL;
    self->errors += saved == NULL;
    free(saved);
}

int lf_pack(const lf_arguments *arguments) {
    if (!lf_make_folders(arguments->output)) {
        return LF_EXIT_ERROR;
    }
    packing self = {.folder = arguments->output};
    for (int i = 0; i < arguments->plan.path_count; i++) {
        self.errors += !lf_walk(arguments->plan.paths[i], pack_file, &self);
    }
    lf_input_free(&self.input);
    if (self.packed + self.errors == 0) {
        errx(LF_EXIT_ERROR, "there are no files to pack");
    }
    printf("packed %zu programs into %s\n", self.packed, self.folder);
    return self.errors > 0 ? LF_EXIT_ERROR : LF_EXIT_CLEAN;
}

typedef struct saving {
    const char *path;
    bool failed;
} saving;

static bool save_best(const lf_program *program, const lf_failure *failure, void *context) {
    saving *self = context;
    self->failed = !lf_save_failing(self->path, program, failure);
    return !self->failed;
}

int lf_shrink_file(const lf_arguments *arguments) {
    lf_input input = {0};
    if (!lf_load_to_run(arguments->plan.paths[0], &input)) {
        return LF_EXIT_ERROR;
    }
    lf_catch_interrupts();
    lf_trial trial;
    lf_trial_open(&trial, (lf_run_options){0});
    lf_failure failure = lf_try(&trial, &input.program);
    saving output = {.path = arguments->output, .failed = true};
    const size_t steps = input.program.count;
    if (failure.kind == LF_PASSED) {
        warnx("%s does not fail, so there is nothing to shrink", arguments->plan.paths[0]);
    } else if (save_best(&input.program, &failure, &output)) {
        lf_shrink_failure(&trial, &input.program, &failure, INFINITY, save_best, &output);
    }
    lf_trial_end_child(&trial);
    if (!output.failed) {
        printf("%s\n", lf_headline(&failure, &input.program).text);
        lf_print_failure(stdout, &failure, &input.program);
        printf("%s from %zu steps to %zu: %s\n",
               lf_interrupted ? "interrupted; shrunk so far" : "shrunk", steps, input.program.count,
               output.path);
    }
    lf_input_free(&input);
    return output.failed ? LF_EXIT_ERROR : LF_EXIT_CLEAN;
}

int lf_emit(const lf_arguments *arguments) {
    lf_input input = {0};
    if (!lf_load_to_run(arguments->plan.paths[0], &input)) {
        return LF_EXIT_ERROR;
    }
    lf_trial trial;
    lf_trial_open(&trial, (lf_run_options){0});
    const lf_failure failure = lf_try(&trial, &input.program);
    lf_trial_end_child(&trial);
    if (failure.kind == LF_PASSED) {
        warnx("%s does not fail on this build, so the reproducer only makes its calls",
              arguments->plan.paths[0]);
    }
    const char *problem = lf_write_reproducer(stdout, trial.trace, &failure, &input.program);
    if (problem != NULL) {
        warnx("no reproducer for %s: %s", arguments->plan.paths[0], problem);
    }
    lf_input_free(&input);
    return problem != NULL ? LF_EXIT_ERROR : LF_EXIT_CLEAN;
}
