#include "campaign/showing.h"

#include "campaign/confirm.h"
#include "campaign/files.h"
#include "campaign/process.h"
#include "reproducer/writer.h"
#include "search/variation.h"

#include <stdlib.h>
#include <unistd.h>

enum { MOST_VARIANTS = 200, MOST_SECONDS = 2 };

/* Of the program that the trial has just run. */
static bool has_failing_script(const lf_campaign *campaign, const lf_failure *failure,
                               const lf_program *program) {
    char *path = lf_format("%s/variant.%s", campaign->out.drafts, listfuzz_writer.extension);
    const int log = lf_open_log();
    lf_buffer source;
    const char *problem =
        lf_write_reproducer(lf_buffer_open(&source), campaign->trial.trace, failure, program);
    const bool fails = lf_write_buffer(path, &source) && problem == NULL &&
                       lf_confirm_reproducer(path, failure, campaign->out.drafts, log) == NULL;
    close(log);
    free(path);
    return fails;
}

void lf_find_showable_program(lf_campaign *campaign, lf_finding *candidate) {
    lf_program variant = {0};
    const double deadline = lf_now() + (double)MOST_SECONDS;
    const lf_failure *before = &candidate->failure;
    const bool can_help = lf_is_grave(lf_way_of(before).text, before) &&
                          !before->place.after_join &&
                          (before->place.callable != 0 ||
                           (lf_tested->calls != NULL && before->place.callback != LF_CALLBACKS));
    for (uint32_t i = 0; can_help && i < MOST_VARIANTS && lf_now() < deadline && !lf_interrupted;
         i++) {
        lf_program_copy(&variant, &candidate->program);
        if (i > 0) {
            lf_vary_program(&variant, i);
        }
        const lf_failure failure = lf_try(&campaign->trial, &variant);
        if (lf_fails_alike(before, &failure) && has_failing_script(campaign, &failure, &variant)) {
            lf_program_copy(&candidate->program, &variant);
            candidate->failure = failure;
            break;
        }
    }
    lf_program_free(&variant);
}
