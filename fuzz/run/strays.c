#include "run/strays.h"

#include "run/features.h"
#include "run/model/stop.h"

/* An outcome may also vary by itself, as an address does. So it must follow the filling through
 * all of these runs, whose bits have no period. */
#define CONFIRMING_FILLINGS 0x1e4b2d1U

static uint64_t outcomes[2][LF_MAX_STEPS + 1]; /* by filling, and by step */
static const uint64_t *doomed;                 /* the outcome to fail at, or NULL */

void lf_note_outcome(const lf_frame *frame) {
    if (frame->callable == 0) {
        return;
    }
    uint64_t *outcome = &outcomes[lf_running.fills_otherwise][frame->call.step];
    *outcome = lf_mix(lf_running.digest, (uint64_t)frame->call.status);
    for (size_t i = 0; i < frame->text_length; i++) { /* of an error */
        *outcome = lf_mix(*outcome, (uint8_t)frame->text[i]);
    }
    lf_violation violation;
    if (!lf_check_no_strays(outcome == doomed, &violation)) {
        doomed = NULL;
        lf_fail(&violation, (lf_claim){.kind = LF_CLAIM_STEADY});
    }
}

static void run_with(bool other_filling, lf_rerun *run_again) {
    lf_running.fills_otherwise = other_filling;
    run_again();
    lf_running.fills_otherwise = false;
}

unsigned lf_seek_strays(lf_rerun *run_again) {
    const size_t last = lf_running.program->count;
    run_with(true, run_again);
    size_t step = 0;
    while (step < last && outcomes[0][step] == outcomes[1][step]) {
        step++;
    }
    const uint64_t first[] = {outcomes[0][step], outcomes[1][step]};
    bool follows = first[0] != first[1];
    unsigned runs = 1;
    for (uint32_t fillings = CONFIRMING_FILLINGS; follows && fillings != 0; fillings /= 2, runs++) {
        run_with(fillings % 2, run_again);
        follows = outcomes[fillings % 2][step] == first[fillings % 2];
    }
    if (follows) {
        doomed = &outcomes[0][step];
        run_again();
        doomed = NULL;
    }
    for (step = 0; step <= last; step++) {
        outcomes[0][step] = outcomes[1][step] = 0;
    }
    return runs;
}
