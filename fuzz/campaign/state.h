/* What a campaign knows so far. Its parts add to this, and its reports are written from it. */
#ifndef LISTFUZZ_CAMPAIGN_STATE_H
#define LISTFUZZ_CAMPAIGN_STATE_H

#include "campaign/findings.h"
#include "campaign/out.h"
#include "campaign/trial.h"
#include "campaign/worker.h"
#include "program/buffer.h"

typedef enum lf_ending {
    LF_UNDER_WAY, /* which is what the reports still say after kill -9 */
    LF_COMPLETE,
    LF_INTERRUPTED,
    LF_BROKEN /* by bad input or a failure of the harness, and it has said how */
} lf_ending;

typedef struct lf_campaign {
    const lf_plan *plan;
    lf_out out;
    double started;
    double deadline;
    lf_trial trial;
    lf_noticeboard *noticeboard;
    lf_learner **learners; /* one a job, if the search calls out; or NULL */
    lf_counters totals;    /* of the corpus and of the workers that have ended */
    size_t loaded;         /* inputs replayed at the start */
    size_t corpus_size;    /* files among the inputs */
    long peak_kilobytes;   /* of any worker */
    lf_finding *findings;
    char *never_entered; /* once the search is over: see coverage.h; or NULL */
    lf_buffer notes;     /* on files that did not run quite as written, or at all */
    bool regressions_tried, earlier_findings_tried;
    bool has_reports; /* of its own, under --out */
    lf_ending ending;
} lf_campaign;

#endif
