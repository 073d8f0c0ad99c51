#include "campaign/triage.h"

#include "campaign/experiments.h"
#include "campaign/files.h"
#include "campaign/folder.h"
#include "campaign/process.h"
#include "campaign/reports.h"
#include "campaign/showing.h"
#include "campaign/summary.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    SHRINK_SECONDS = 10,
    /* How far past the end of the run shrinking may go. A hang gets less, because to confirm it
     * takes seconds more. */
    LATE_SECONDS = 3,
    LATE_SECONDS_FOR_HANG = 1
};

bool lf_should_stop(const lf_campaign *campaign) {
    return lf_interrupted || campaign->ending == LF_BROKEN || lf_now() >= campaign->deadline ||
           (campaign->plan->stops_at_first &&
            lf_tally_findings(campaign->findings).new_defects > 0);
}

static void count_hits(lf_sighting *sighting) {
    const uint64_t hits = sighting->hits;
    if (sighting->finding != NULL) {
        sighting->finding->hits += hits - sighting->counted;
        sighting->counted = hits;
    }
}

void lf_take_stock(lf_campaign *campaign) {
    lf_sighting *sightings = campaign->noticeboard->sightings.each;
    for (size_t i = 0; i < LF_MAX_SIGHTINGS && sightings[i].symptom != 0; i++) {
        count_hits(&sightings[i]);
    }
    lf_group_findings(campaign->findings);
    if (!lf_write_reports(campaign)) {
        campaign->ending = LF_BROKEN;
    }
}

/* Updates the failure, and leaves its trace in the trial. A hang gets its full time only once more,
 * in the process that confirms it. */
static bool fails_in_a_new_child(lf_trial *trial, lf_finding *finding) {
    const bool runs_away = finding->failure.kind == LF_BY_RUNAWAY;
    lf_trial_end_child(trial);
    trial->patience = runs_away ? 2 * LF_SHORT_PATIENCE : LF_PATIENCE;
    lf_failure again = lf_try(trial, &finding->program);
    trial->patience = LF_PATIENCE;
    again.name = runs_away && again.kind == LF_BY_RUNAWAY ? finding->failure.name : again.name;
    finding->failure = again.kind != LF_PASSED ? again : finding->failure;
    return again.kind != LF_PASSED;
}

static void shrink(lf_campaign *campaign, lf_finding *finding) {
    const double late =
        finding->failure.kind == LF_BY_RUNAWAY ? LATE_SECONDS_FOR_HANG : LATE_SECONDS;
    lf_shrink_failure(&campaign->trial, &finding->program, &finding->failure,
                      fmin(lf_now() + (double)SHRINK_SECONDS, campaign->deadline + late), NULL,
                      NULL);
}

static lf_finding *find_by_signature(lf_campaign *campaign, lf_finding *candidate) {
    candidate->signature = lf_signature(
        &candidate->failure, candidate->reproduces ? &candidate->program : NULL, &candidate->site);
    return lf_find_finding(campaign->findings, candidate);
}

/* Symbols are slow to get, so a crash takes its site from one with the same mark. */
static bool recall_site(const lf_campaign *campaign, lf_finding *candidate) {
    const lf_finding *each = campaign->findings;
    while (each != NULL && !(each->reproduces && each->failure.mark == candidate->failure.mark)) {
        each = each->next;
    }
    candidate->site = each != NULL ? each->site : (lf_site){0};
    return each != NULL || candidate->failure.mark == 0;
}

/* Returns the report of a fresh process, or NULL. */
static char *confirm(lf_campaign *campaign, lf_finding *candidate) {
    char *details = fails_in_a_new_child(&campaign->trial, candidate)
                        ? lf_replay_with_symbols(&candidate->program)
                        : NULL;
    candidate->site =
        details != NULL && candidate->failure.mark != 0 ? lf_crash_site(details) : (lf_site){0};
    return details;
}

/* In place of that, for a known finding: every run meets it, and has no time to spare for it. */
static char *describe(const lf_finding *candidate, const char *report) {
    lf_buffer text;
    lf_print_failure(lf_buffer_open(&text), &candidate->failure, &candidate->program);
    fputs(report, text.stream);
    lf_buffer_close(&text);
    return text.data;
}

static lf_finding *add(lf_campaign *campaign, lf_finding *candidate, const lf_papers *papers) {
    candidate->headline = lf_headline(&candidate->failure, &candidate->program);
    lf_finding *finding = lf_add_finding(&campaign->findings, candidate);
    candidate->program = (lf_program){0};
    finding->no_reproducer = "the folder could not be written";
    if (campaign->earlier_findings_tried || lf_rescue_earlier_finding(&campaign->out, finding)) {
        lf_save_finding(&campaign->out, finding, papers);
    }
    if (!finding->saved) {
        campaign->ending = LF_BROKEN;
    }
    if (finding->reproduces) {
        const lf_evidence evidence = lf_experiment(&campaign->trial, finding);
        finding->clues = lf_gather_clues(&evidence);
    }
    lf_take_stock(campaign);
    lf_announce_finding(finding);
    return finding;
}

/* Returns the finding with the candidate's signature, which it adds if there is none. */
static lf_finding *file_candidate(lf_campaign *campaign, lf_finding *candidate,
                                  const lf_input *input, const char *first_report) {
    const bool has_site = !candidate->reproduces || recall_site(campaign, candidate);
    lf_finding *finding = has_site ? find_by_signature(campaign, candidate) : NULL;
    if (finding != NULL) {
        return finding;
    }
    if (candidate->reproduces && !candidate->is_listed) {
        lf_find_showable_program(campaign, candidate);
    }
    char *details = candidate->is_listed && candidate->failure.mark == 0
                        ? describe(candidate, first_report)
                    : candidate->reproduces ? confirm(campaign, candidate)
                                            : NULL;
    if (details == NULL && !lf_programs_equal(&candidate->program, &input->program)) {
        /* Shrinking leaned on what an earlier candidate had left behind, or on a slow moment. */
        lf_program_copy(&candidate->program, &input->program);
        details = confirm(campaign, candidate);
    }
    candidate->reproduces = details != NULL;
    finding = find_by_signature(campaign, candidate);
    if (finding == NULL) {
        finding = add(
            campaign, candidate,
            &(lf_papers){input, campaign->trial.trace, details != NULL ? details : first_report});
    }
    free(details);
    return finding;
}

static bool blame(lf_campaign *campaign, const lf_finding *finding) {
    const lf_failure *failure = &finding->failure;
    const size_t step = failure->place.implied ? finding->program.count
                                               : lf_failing_step(failure, &finding->program);
    return finding->reproduces &&
           lf_blame(&campaign->noticeboard->steering, &finding->program, step);
}

void lf_list_as_known(lf_campaign *campaign, const lf_input *input, const lf_failure *failure) {
    /* It is not shrunk, which could lead from its own defect to another. */
    lf_finding candidate = {.failure = *failure, .reproduces = true, .is_listed = true};
    lf_program_copy(&candidate.program, &input->program);
    char *report = lf_read_log(campaign->trial.log);
    lf_finding *finding = file_candidate(campaign, &candidate, input, report);
    finding->is_listed = true; /* an earlier file in known/ may have hit it by chance */
    finding->hits++;
    lf_take_stock(campaign);
    blame(campaign, finding);
    lf_program_free(&candidate.program);
    free(report);
}

/* Returns whether it led to a new finding, or to a new way to keep clear of an old one. */
static bool look_closely(lf_campaign *campaign, lf_sighting *sighting, const lf_input *input,
                         const lf_failure *failure, int log) {
    lf_finding candidate = {.failure = *failure, .found_after = lf_now() - campaign->started};
    char *first_report = lf_read_log(log);
    /* Should we be killed before the folder is whole, the next run picks it up from here. */
    char *pending = lf_save_by_hash(campaign->out.pending, input);
    if (pending == NULL) {
        campaign->ending = LF_BROKEN;
    }
    lf_program_copy(&candidate.program, &input->program);
    candidate.reproduces =
        failure->kind == LF_BY_RUNAWAY || fails_in_a_new_child(&campaign->trial, &candidate);
    if (candidate.reproduces) {
        shrink(campaign, &candidate);
    }
    count_hits(sighting);
    sighting->finding = file_candidate(campaign, &candidate, input, first_report);
    const bool is_new = candidate.program.steps == NULL;
    const bool has_new_suspect = blame(campaign, is_new ? sighting->finding : &candidate);
    if (pending != NULL && campaign->ending != LF_BROKEN) {
        unlink(pending);
    }
    lf_program_free(&candidate.program);
    free(pending);
    free(first_report);
    return is_new || has_new_suspect;
}

lf_finding *lf_triage(lf_campaign *campaign, const lf_input *input, const lf_failure *failure,
                      int log) {
    lf_sighting *sighting =
        lf_add_sighting(&campaign->noticeboard->sightings, lf_symptom_of(failure));
    if (sighting->finding == NULL || (lf_is_due(sighting) && !lf_should_stop(campaign))) {
        const bool useful = look_closely(campaign, sighting, input, failure, log);
        sighting->hits++;
        lf_plan_next_look(sighting, useful);
    } else {
        sighting->hits++;
    }
    return sighting->finding;
}
