#include "run/model/stop.h"

#include "run/model/state.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

void (*lf_failure_handler)(const lf_violation *violation, lf_claim claim, lf_found found);

void lf_fail_with(const lf_violation *violation, lf_claim claim, lf_found found) {
    lf_failure_handler(violation, claim, found);
    abort();
}

void lf_fail(const lf_violation *violation, lf_claim claim) {
    lf_fail_with(violation, claim, (lf_found){0});
}

void lf_stop_hog(void) {
    warnx("the subject has taken far more memory than any step needs, and goes on allocating");
    lf_options.progress->hogged = true;
    abort();
}

void lf_give_up(const char *message) {
    warnx("%s", message);
    lf_options.progress->gave_up = true;
    _Exit(2);
}

void lf_adapter_mistake(const char *message) {
    char text[600];
    snprintf(text, sizeof text, "the adapter breaks a rule of listfuzz.h: %s", message);
    lf_give_up(text);
}
