#include "campaign/store.h"

#include "campaign/files.h"
#include "campaign/input.h"
#include "campaign/process.h"
#include "campaign/signature.h"
#include "campaign/start.h"
#include "campaign/trial.h"

#include <err.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct census {
    const char *folder;
    size_t files;
    bool has_written_files;
} census;

static void count_file(const char *path, void *context) {
    (void)path;
    ((census *)context)->files++;
}

static void examine_file(const char *path, void *context) {
    census *self = context;
    const char *inner = path + strlen(self->folder);
    self->has_written_files |=
        strchr(inner + strspn(inner, "/"), '/') != NULL ||
        (!lf_is_named_by_hash(path) && lf_kind_of_file(path) == LF_TEXT_FILE);
}

static size_t count_files(const char *folder) {
    census self = {0};
    if (folder != NULL && access(folder, F_OK) == 0) {
        lf_walk(folder, count_file, &self);
    }
    return self.files;
}

bool lf_open_store(const lf_plan *plan, int lock) {
    const char *store = plan->store;
    if (plan->corpus != NULL &&
        (lf_lies_within(store, plan->corpus) || lf_lies_within(plan->corpus, store))) {
        warnx("--store and --corpus overlap; the corpus is only read");
        return false;
    }
    census self = {.folder = store};
    if (!lf_make_folders(store) || !lf_walk(store, examine_file, &self)) {
        return false;
    }
    if (self.has_written_files) {
        warnx("%s holds folders or text programs, so it is not a store; give those to --corpus",
              store);
        return false;
    }
    const int folder = open(store, O_RDONLY | O_CLOEXEC);
    if (folder < 0 || flock(folder, lock) != 0) {
        warn("cannot lock %s", store);
        return false;
    }
    return true;
}

size_t lf_announce_loading(const lf_plan *plan) {
    const size_t stored = count_files(plan->store);
    printf("listfuzz-ci: loaded %zu inputs from the corpus and %zu from the store\n",
           count_files(plan->corpus), stored);
    return stored;
}

void lf_announce_saving(const lf_plan *plan, size_t stored_before) {
    const size_t stored = plan->mode == LF_BATCH ? count_files(plan->store) : stored_before;
    printf("listfuzz-ci: saved %zu new inputs",
           stored > stored_before ? stored - stored_before : 0);
    if (plan->store != NULL) {
        printf("; the store holds %zu", stored);
    }
    putchar('\n');
}

/* libFuzzer's merge would drop an input that fails without a word, and such an input would take its
 * process's coverage profile with it. So those are set aside first. */
typedef struct sorting {
    lf_trial trial;
    lf_input input;
    bool only_ours; /* it passes over the files that a person put there */
    char **passing;
    size_t passing_count, loaded;
    bool failed;
} sorting;

static void sort_input(const char *path, void *context) {
    sorting *self = context;
    if (lf_interrupted || (self->only_ours && !lf_is_named_by_hash(path))) {
        return;
    }
    if (!lf_load_to_run(path, &self->input)) {
        self->failed = true;
        return;
    }
    /* A person may name their text after a commit, which looks like a name from libFuzzer. */
    const bool may_be_a_persons =
        self->input.kind != LF_BYTE_FILE && !lf_is_saved_by_hash(path, &self->input);
    if (may_be_a_persons &&
        (self->only_ours || (self->input.kind == LF_NOTE_FILE && !lf_is_named_by_hash(path)))) {
        return;
    }
    self->loaded++;
    const lf_failure failure = lf_try(&self->trial, &self->input.program);
    if (failure.kind != LF_PASSED) {
        printf("listfuzz-ci: set aside 1 failing: %s, in %s\n",
               lf_headline(&failure, &self->input.program).text, path);
        return;
    }
    self->passing = lf_resize_array(self->passing, self->passing_count + 1, sizeof(char *));
    self->passing[self->passing_count++] = lf_format("%s", path);
}

static bool sort_inputs(sorting *self, const char *corpus, const char *store) {
    lf_catch_interrupts();
    lf_start_subject();
    lf_trial_open(&self->trial, (lf_run_options){0});
    self->failed |= corpus != NULL && !lf_walk(corpus, sort_input, self);
    self->failed |= count_files(store) > 0 && !lf_walk(store, sort_input, self);
    lf_trial_kill_child(&self->trial);
    printf("listfuzz-ci: loaded %zu inputs\n", self->loaded);
    if (self->failed || lf_interrupted) {
        warnx("the inputs could not all be replayed");
    }
    return !self->failed && !lf_interrupted;
}

static void forget(sorting *self) {
    for (size_t i = 0; i < self->passing_count; i++) {
        free(self->passing[i]);
    }
    free(self->passing);
    lf_input_free(&self->input);
}

/* Under our name for its bytes, in place of libFuzzer's. */
static void mark_chosen(const char *path, void *context) {
    sorting *self = context;
    char *copy = lf_load(path, &self->input) ? lf_save_by_hash("kept", &self->input) : NULL;
    self->failed |= copy == NULL;
    free(copy);
}

/* In the current folder, leaves a copy of each input that libFuzzer chooses in kept/. That hands
 * its arguments to a shell unquoted, so it gets plain names. */
static bool merge(sorting *self) {
    char *executable = lf_own_path();
    self->failed = symlink(executable, "target") != 0 || !lf_make_folders("passing") ||
                   !lf_make_folders("chosen") || !lf_make_folders("kept");
    free(executable);
    for (size_t i = 0; i < self->passing_count && !self->failed; i++) {
        const lf_words copy = lf_say("passing/%zu", i);
        self->failed = !lf_load(self->passing[i], &self->input) ||
                       !lf_write_file(copy.text, self->input.bytes, self->input.size);
    }
    const int log = lf_open_log();
    const char *const argv[] = {"env",    "TMPDIR=.", "./target",         "-merge=1",
                                "chosen", "passing",  lf_module_option(), NULL};
    const bool ran = !self->failed && lf_run_command(argv[0], argv, log, 0) == 0;
    char *output = lf_read_log(log);
    const bool merged = ran && strstr(output, "MERGE-OUTER: successful in 1 attempt") != NULL &&
                        lf_walk("chosen", mark_chosen, self) && !self->failed && !lf_interrupted;
    if (!merged) {
        const size_t length = strlen(output);
        warnx("the merge did not run through at once, so nothing was pruned:\n%s",
              output + (length > 600 ? length - 600 : 0));
    }
    free(output);
    close(log);
    return merged;
}

/* A chosen input stays under the first name that has its bytes. */
static void remove_the_rest(sorting *self) {
    for (size_t i = 0; i < self->passing_count && lf_load(self->passing[i], &self->input); i++) {
        const lf_words copy = lf_say("kept/%s", lf_name_by_hash(&self->input).text);
        if (unlink(copy.text) != 0) {
            unlink(self->passing[i]);
        }
    }
}

/* The choice is made aside. Then only files that it left out are removed, so the store has all its
 * coverage at every moment. */
int lf_prune_store(const lf_plan *plan) {
    if (!lf_open_store(plan, LOCK_EX)) {
        return LF_EXIT_ERROR;
    }
    char *store = realpath(plan->store, NULL);
    if (store == NULL) {
        err(LF_EXIT_ERROR, "cannot read %s", plan->store);
    }
    char *scratch = lf_make_temporary_folder();
    sorting self = {.only_ours = true};
    const bool pruned = sort_inputs(&self, NULL, store) && chdir(scratch) == 0 &&
                        (self.passing_count == 0 || merge(&self));
    if (pruned) {
        remove_the_rest(&self);
        printf("listfuzz-ci: saved %zu inputs of %zu\n", count_files(store), self.loaded);
    }
    lf_remove_tree(scratch);
    forget(&self);
    free(scratch);
    free(store);
    return pruned ? LF_EXIT_CLEAN : LF_EXIT_ERROR;
}

int lf_cover_inputs(const lf_plan *plan) {
    sorting self = {0};
    bool covered = sort_inputs(&self, plan->corpus, plan->store);
    if (covered && self.passing_count == 0) {
        warnx("coverage needs inputs that pass, from --corpus or --store");
        covered = false;
    }
    for (size_t i = 0; covered && i < self.passing_count; i++) {
        covered = lf_load(self.passing[i], &self.input) &&
                  lf_try(&self.trial, &self.input.program).kind == LF_PASSED;
        if (!covered) {
            warnx("%s failed, though it had passed", self.passing[i]);
        }
    }
    lf_trial_end_child(&self.trial);
    forget(&self);
    return covered ? LF_EXIT_CLEAN : LF_EXIT_ERROR;
}
