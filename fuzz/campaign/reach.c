#include "campaign/reach.h"

#include <string.h>

enum { LINE_WIDTH = 100 };

typedef enum heading {
    CALLED_BACK,
    NO_CALLBACKS,
    TURNED_AWAY,
    NO_ARGUMENTS,
    TOO_MANY_ARGUMENTS,
    NO_INSTANCE,
    WAITS,
    EXITS,
    UNTRIED,
    HEADINGS
} heading;

static const char *const remarks[HEADINGS] = {
    "it called back",
    "it caused no callback",
    "it refused every call that had a list",
    "it takes no argument",
    "it needs more arguments than a call can have",
    "no call gave an instance of its class",
    "a call to it waited without end, so it was set aside",
    "a call to it ended the process, so it was set aside",
    "the run ended first"};

static bool has_finding(const lf_campaign *campaign, lf_callable_id id) {
    const lf_finding *each = campaign->findings;
    while (each != NULL && each->failure.place.callable != id) {
        each = each->next;
    }
    return each != NULL;
}

/* That of the job that got furthest with it. */
static const lf_learner *best_learner(const lf_campaign *campaign, lf_callable_id id) {
    const lf_learner *best = campaign->learners[0];
    for (unsigned job = 1; job < campaign->plan->jobs; job++) {
        const lf_learner *other = campaign->learners[job];
        best = other->standings[id].reach > best->standings[id].reach ? other : best;
    }
    return best;
}

static heading heading_of(const lf_campaign *campaign, lf_callable_id id) {
    const lf_callable *callable = &lf_callables[id];
    const lf_learner *learner = best_learner(campaign, id);
    const lf_standing *standing = &learner->standings[id];
    if (standing->reach >= LF_ENTERED || has_finding(campaign, id)) {
        return standing->reach >= LF_CALLED_BACK ? CALLED_BACK : NO_CALLBACKS;
    }
    if (lf_is_barred(learner, id)) {
        return standing->bar == LF_BARRED_FOR_WAITING ? WAITS : EXITS;
    }
    if (callable->least > LF_MAX_ARGUMENTS || callable->most <= (callable->owner != 0)) {
        return callable->least > LF_MAX_ARGUMENTS ? TOO_MANY_ARGUMENTS : NO_ARGUMENTS;
    }
    if (standing->reach == LF_TURNED_AWAY) {
        return TURNED_AWAY;
    }
    return standing->spent > 0 && callable->owner != 0 ? NO_INSTANCE : UNTRIED;
}

static const char *last_part(lf_callable_id id) {
    const char *name = lf_name_text(lf_callables[id].name);
    return strchr(name, '.') != NULL ? strrchr(name, '.') + 1 : name;
}

lf_reach_of_callable lf_reach_of(const lf_campaign *campaign, lf_callable_id id) {
    const lf_callable *callable = &lf_callables[id];
    const bool is_repeat =
        callable->same_as != id && strcmp(last_part(id), last_part(callable->same_as)) == 0;
    if (campaign->learners == NULL || !callable->is_target || is_repeat ||
        (callable->is_class && callable->is_hidden)) {
        return (lf_reach_of_callable){.is_target = false};
    }
    id = callable->same_as;
    const heading under = heading_of(campaign, id);
    return (lf_reach_of_callable){
        true, under <= NO_CALLBACKS, remarks[under],
        under == TURNED_AWAY ? best_learner(campaign, id)->knowledge[id].refusal : ""};
}

size_t lf_count_reached(const lf_campaign *campaign) {
    size_t count = 0;
    for (lf_callable_id id = 1; id < lf_callables_end; id++) {
        count += lf_reach_of(campaign, id).was_reached;
    }
    return count;
}

static void print_names(FILE *out, const lf_campaign *campaign, heading under, size_t most) {
    size_t count = 0;
    size_t column = LINE_WIDTH;
    for (lf_callable_id id = 1; id < lf_callables_end; id++) {
        const lf_reach_of_callable reach = lf_reach_of(campaign, id);
        const char *name = lf_name_text(lf_callables[id].name);
        if (reach.remark != remarks[under] || count++ >= most) {
            continue;
        }
        if (count == 1) {
            fprintf(out, "%s%s:",
                    reach.was_reached ? "reached, and " : "never entered with a list, because ",
                    reach.remark);
        }
        if (column + strlen(name) >= LINE_WIDTH || reach.detail[0] != '\0') {
            fputs("\n ", out);
            column = 1;
        }
        column += (size_t)fprintf(out, " %s%s%s", name, reach.detail[0] != '\0' ? ": " : "",
                                  reach.detail);
        column = reach.detail[0] != '\0' ? LINE_WIDTH : column;
    }
    if (count > most) {
        fprintf(out, "\n  and %zu more, which summary.md lists", count - most);
    }
    fputs(count > 0 ? "\n" : "", out);
}

void lf_print_reach(FILE *out, const lf_campaign *campaign, size_t most) {
    for (heading under = 0; under < HEADINGS; under++) {
        print_names(out, campaign, under, most);
    }
}
