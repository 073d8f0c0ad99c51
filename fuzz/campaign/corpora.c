#include "campaign/corpora.h"

#include "campaign/files.h"
#include "campaign/known.h"
#include "campaign/process.h"
#include "campaign/shortfall.h"
#include "campaign/summary.h"
#include "campaign/triage.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct loading {
    lf_campaign *campaign;
    lf_input input;
    bool has_bad_file; /* the rest are still tried, so that one run names them all */
    bool has_seen_a_hang;
    size_t passed_over;
    const char *first_forbidden;
} loading;

static bool is_over(const loading *self) {
    return lf_interrupted || self->campaign->ending == LF_BROKEN;
}

static void note_bad_file(loading *self, const char *path) {
    self->has_bad_file = true;
    lf_note(self->campaign, "cannot be run as it is written: %s", path);
}

/* For a file that a person gave. */
static bool load(loading *self, const char *path) {
    if (is_over(self)) {
        return false;
    }
    if (!lf_load_to_run(path, &self->input)) {
        note_bad_file(self, path);
        return false;
    }
    return true;
}

/* For a file that has a callable which this run may not call, and that is not given to be run. */
static void pass_over(loading *self, bool silently) {
    if (!silently && self->passed_over++ == 0) {
        self->first_forbidden = lf_forbidden_call(&self->input);
    }
}

static lf_failure try_input(loading *self) {
    lf_campaign *campaign = self->campaign;
    lf_trial *trial = &campaign->trial;
    /* A hang that is on record is not waited for again. */
    trial->patience = self->has_seen_a_hang ? LF_SHORT_PATIENCE : LF_PATIENCE;
    lf_failure failure = lf_try(trial, &self->input.program);
    trial->patience = LF_PATIENCE;
    if (failure.kind == LF_BY_RUNAWAY && self->has_seen_a_hang &&
        lf_find_sighting(&campaign->noticeboard->sightings, lf_symptom_of(&failure)) == NULL) {
        failure = lf_try(trial, &self->input.program);
    }
    self->has_seen_a_hang |= failure.kind == LF_BY_RUNAWAY;
    lf_add_counters(&campaign->totals, trial->counters);
    campaign->loaded++;
    return failure;
}

static lf_finding *triage(loading *self, const lf_failure *failure) {
    lf_add_bad_input(self->campaign->noticeboard, self->input.bytes, self->input.size);
    return lf_triage(self->campaign, &self->input, failure, self->campaign->trial.log);
}

/* For a file that was kept for the sake of one defect, which may have the symptom of another. */
static lf_finding *triage_in_full(loading *self, const lf_failure *failure) {
    lf_sighting *sighting =
        lf_find_sighting(&self->campaign->noticeboard->sightings, lf_symptom_of(failure));
    if (sighting != NULL && failure->kind != LF_BY_RUNAWAY) {
        sighting->next_look = 0;
    }
    return triage(self, failure);
}

static void check_pass(loading *self, const char *path) {
    lf_words notes;
    if (!lf_ran_as_written(path, &self->input, &self->campaign->trial, &notes)) {
        note_bad_file(self, path);
    } else if (notes.text[0] != '\0' && self->input.kind != LF_BYTE_FILE) {
        lf_note(self->campaign, "%s passed%s", path, notes.text);
    }
}

static void keep_as_input(loading *self) {
    if (self->input.size > 0 && self->input.kind != LF_NOTE_FILE) {
        char *saved = lf_save_by_hash(self->campaign->out.inputs, &self->input);
        if (saved == NULL) {
            self->campaign->ending = LF_BROKEN;
        }
        free(saved);
    }
}

/* ---- --corpus ---- */

static bool is_in_known(const loading *self, const char *path) {
    const char *inner = path + strlen(self->campaign->plan->corpus);
    return strncmp(inner + strspn(inner, "/"), "known/", strlen("known/")) == 0;
}

static bool is_what_it_stands_for(const lf_input *input, const lf_failure *failure) {
    return input->kind == LF_TEXT_FILE && !input->parse.other_versions &&
           lf_stands_for(&input->program, input->parse.stands_for, input->remark.text, failure);
}

static void visit_known(const char *path, void *context) {
    loading *self = context;
    const lf_input *input = &self->input;
    if (!is_in_known(self, path) || is_over(self)) {
        return;
    }
    if (!lf_load(path, &self->input)) {
        note_bad_file(self, path);
        return;
    }
    if (lf_forbidden_call(input) != NULL) {
        pass_over(self, input->parse.other_versions);
        return;
    }
    if (input->kind == LF_NOTE_FILE) {
        lf_announce("ignored, because its text is no program: %s", path);
        return;
    }
    lf_trial *trial = &self->campaign->trial;
    trial->is_hasty = !input->parse.other_versions;
    const lf_failure failure = try_input(self);
    trial->is_hasty = false;
    if (failure.kind == LF_PASSED && input->kind == LF_TEXT_FILE && !input->parse.other_versions) {
        check_pass(self, path);
        lf_note(self->campaign, "known finding no longer fails: %s (move it to regressions/)",
                path);
    } else if (failure.kind != LF_PASSED && is_what_it_stands_for(input, &failure)) {
        lf_list_as_known(self->campaign, input, &failure);
    } else if (failure.kind != LF_PASSED) {
        lf_note(self->campaign, "%s fails with %s, but excuses nothing, because %s", path,
                lf_headline(&failure, &input->program).text,
                input->kind != LF_TEXT_FILE   ? "it is no text program"
                : input->parse.other_versions ? "it is for other versions"
                                              : "it stands for another failure");
        triage(self, &failure);
    }
}

static void run_written(loading *self, const char *path) {
    if (!load(self, path)) {
        return;
    }
    const lf_failure failure = try_input(self);
    if (failure.kind == LF_PASSED) {
        check_pass(self, path);
        keep_as_input(self);
        return;
    }
    if (self->input.kind != LF_NOTE_FILE && lf_is_regression(path)) {
        lf_add_regression(triage_in_full(self, &failure), path);
        lf_announce("regression fails: %s", path);
        lf_take_stock(self->campaign);
    } else {
        triage(self, &failure);
    }
}

static void visit_regression(const char *path, void *context) {
    if (!is_in_known(context, path) && lf_is_regression(path)) {
        run_written(context, path);
    }
}

/* Hundreds of inputs may lead to one hang. They may be cut short only if the run fails anyway. */
static bool may_cut_short(const loading *self) {
    return self->has_seen_a_hang && lf_tally_findings(self->campaign->findings).new_defects > 0;
}

static bool is_held_up(const loading *self) {
    return lf_now() > self->campaign->deadline && may_cut_short(self);
}

static void visit_seed(const char *path, void *context) {
    if (!is_in_known(context, path) && !lf_is_regression(path) && !is_held_up(context)) {
        run_written(context, path);
    }
}

/* ---- What earlier runs left ---- */

/* Such a file may be damaged, and another run that shares the folder may remove it at any time.
 * Neither is the user's mistake. Returns whether it passed. */
static bool run_earlier(loading *self, const char *path) {
    if (is_over(self) || access(path, F_OK) != 0) {
        return false;
    }
    if (!lf_load(path, &self->input)) {
        lf_note(self->campaign, "passed over, because it is damaged: %s", path);
        return false;
    }
    if (lf_forbidden_call(&self->input) != NULL) {
        pass_over(self, false);
        return false;
    }
    const lf_failure failure = try_input(self);
    if (failure.kind != LF_PASSED) {
        triage(self, &failure);
    }
    return failure.kind == LF_PASSED;
}

static void visit_input(const char *path, void *context) {
    if (!is_held_up(context)) {
        run_earlier(context, path);
    }
}

static void visit_stored(const char *path, void *context) {
    if (!is_held_up(context) && run_earlier(context, path)) {
        keep_as_input(context);
    }
}

static void visit_pending(const char *path, void *context) {
    const loading *self = context;
    run_earlier(context, path);
    if (!is_over(self) && lf_forbidden_call(&self->input) == NULL &&
        lf_is_saved_by_hash(path, &self->input)) {
        unlink(path);
    }
}

/* The input as found and the shrunk program each hold the finding, should the other be damaged. */
static void visit_finding(const char *path, void *context) {
    const loading *self = context;
    const char *signature = path + strlen(self->campaign->out.findings) + 1;
    const size_t length = strcspn(signature, "/");
    for (const lf_finding *each = self->campaign->findings; each != NULL; each = each->next) {
        if (strlen(each->signature.text) == length &&
            strncmp(each->signature.text, signature, length) == 0) {
            return;
        }
    }
    const char *file = signature + length;
    if (strcmp(file, "/input.bin") == 0 || strcmp(file, "/program.ops") == 0) {
        run_earlier(context, path);
    }
}

static void visit_given(const char *path, void *context) {
    loading *self = context;
    if (!load(self, path)) {
        return;
    }
    const lf_failure failure = try_input(self);
    if (failure.kind != LF_PASSED) {
        triage_in_full(self, &failure);
    } else {
        self->has_bad_file = true;
        lf_note(self->campaign, "does not fail here, so it cannot be triaged: %s", path);
    }
}

static void walk(loading *self, const char *path, void (*visit)(const char *, void *)) {
    self->has_bad_file |= path != NULL && !lf_walk(path, visit, self);
}

void lf_replay_corpora(lf_campaign *campaign) {
    const lf_plan *plan = campaign->plan;
    loading self = {.campaign = campaign};
    campaign->trial.is_hasty = true; /* a leak that is listed has been confirmed before */
    walk(&self, plan->corpus, visit_known);
    campaign->trial.is_hasty = false;
    walk(&self, plan->corpus, visit_regression);
    campaign->regressions_tried = plan->corpus == NULL || !is_over(&self);
    walk(&self, campaign->out.findings, visit_finding);
    campaign->earlier_findings_tried = true;
    walk(&self, campaign->out.pending, visit_pending);
    walk(&self, campaign->out.inputs, visit_input);
    walk(&self, plan->corpus, visit_seed);
    if (plan->mode == LF_CHANGE && plan->store != NULL && access(plan->store, F_OK) == 0) {
        walk(&self, plan->store, visit_stored);
    }
    for (int i = 0; i < plan->path_count; i++) {
        walk(&self, plan->paths[i], visit_given);
    }
    if (self.passed_over > 0) {
        lf_note(campaign,
                "passed over %zu known or earlier files that call what this run may not; the first "
                "needs --module %s",
                self.passed_over, self.first_forbidden);
    }
    if (self.has_bad_file) {
        campaign->ending = LF_BROKEN;
    }
    /* However long the corpus took, the search gets half its time. */
    if (!may_cut_short(&self) && lf_now() + plan->seconds / 2 > campaign->deadline) {
        campaign->deadline = lf_now() + plan->seconds / 2;
    }
    lf_input_free(&self.input);
}
