#include "campaign/clues.h"

#include "search/races.h"

#include <string.h>

static void add(lf_clues *clues, lf_words clue) {
    if (clues->count < LF_MAX_CLUES) {
        clues->each[clues->count++] = clue;
    }
}

static bool is_modifier_of_interest(const lf_step *step) {
    return lf_is_modifier(step->op) && !lf_sets_width(step) && !lf_sets_option(step) &&
           !lf_asks_for_statement(step);
}

/* What the failure needs beyond plain calls. */
static const char *trigger_of(const lf_failure *failure, const lf_program *program) {
    const lf_place *place = &failure->place;
    const bool is_leak = lf_is_leak(failure);
    if (place->implied && lf_op_is(place->op, LF_COLLECTS) && !is_leak) {
        return "plain calls"; /* any modifier only got the harness to collect */
    }
    if (lf_any_step(program, lf_is_action)) {
        return "a callback acts";
    }
    if (place->callback != LF_CALLBACKS || (is_leak && lf_any_step(program, lf_arms_callback))) {
        return "a callback answers";
    }
    if (place->starved || (is_leak && lf_any_step(program, lf_injects_fault))) {
        return "memory runs out";
    }
    if (lf_any_step(program, lf_misuses)) {
        return "misuse";
    }
    return lf_any_step(program, is_modifier_of_interest) ? "an earlier step failed" : "plain calls";
}

/* Undefined arithmetic and a failed assertion are at their own line. A bad access is often in a
 * helper that many call, so its caller counts too; unless memory has just run out, which is rare
 * enough to stand in for that. */
static void add_site(lf_clues *clues, const lf_failure *failure, const lf_site *site) {
    const char *name = failure->name.text;
    if (!lf_is_bad_access(name)) {
        add(clues, lf_say("%s at %s %s", name, site->function.text, site->line.text));
        return;
    }
    const bool is_of_freed =
        strstr(name, "free") != NULL && failure->place.callback == LF_CALLBACKS;
    add(clues, lf_say("%s at %s from %s", is_of_freed ? "freed memory" : "a bad address",
                      site->function.text,
                      failure->place.starved ? "a failed allocation" : site->caller.text));
}

static void add_ops(lf_clues *clues, const lf_evidence *evidence, const char *harm,
                    const char *trigger) {
    lf_op_set ops = evidence->stand_ins;
    ops.has[lf_op_at_fault(evidence->failure, evidence->program)] = true;
    for (lf_op op = 0; op < LF_OPS; op++) {
        /* To be given its own slot is a hazard in itself. */
        const lf_op function = lf_op_is(op, LF_PASSES_OWN_SLOT) ? op : lf_basic_op(op);
        if (ops.has[op]) {
            add(clues, lf_say("%s in %s when %s", harm, lf_ops[function].name, trigger));
        }
    }
}

/* Several callables may lead to one defect. A function that they share may also be only where two
 * defects come to light, unless they reach it by the same caller. */
static void add_callable(lf_clues *clues, const lf_failure *failure, const lf_program *program) {
    const char *trigger = trigger_of(failure, program);
    const lf_words harm = lf_harm_of(failure);
    const uintmax_t function = failure->culprit[0];
    const uintmax_t caller = failure->culprit[1];
    add(clues, lf_say("%s in %s when %s", harm.text, lf_where(failure), trigger));
    if (caller != 0) {
        add(clues, lf_say("%s at %jx from %jx when %s", harm.text, function, caller, trigger));
    }
    clues->firm = clues->count;
    if (function != 0) {
        const bool is_provoked = failure->place.fault_fired || lf_any_step(program, lf_is_action);
        add(clues,
            lf_say("%s at %jx when %s", harm.text, function, is_provoked ? trigger : "called"));
    }
}

/* Either thread may be at fault, whichever one fails. */
static void add_racers(lf_clues *clues, const lf_failure *failure, const lf_program *program) {
    const bool is_grave = lf_is_grave(lf_way_of(failure).text, failure);
    add(clues, lf_say("%.40s between %.200s", is_grave ? "a bad access" : lf_harm_of(failure).text,
                      lf_racers_of(failure, program).text));
    clues->firm = clues->count;
    const size_t suspect = lf_suspect_in_race(program);
    if (suspect < program->count) {
        add(clues, lf_say("%s lacks a lock", lf_name_of_step(&program->steps[suspect])));
    }
}

lf_clues lf_gather_clues(const lf_evidence *evidence) {
    const lf_failure *failure = evidence->failure;
    const lf_site *site = &evidence->site;
    lf_words harm = lf_harm_of(failure);
    const bool is_of_reallocation = strcmp(harm.text, "buffer-size") == 0 && failure->place.starved;
    const char *reallocation = failure->place.grows ? "a growth fails" : "a shrink fails";
    const char *trigger =
        is_of_reallocation ? reallocation : trigger_of(failure, evidence->program);
    lf_clues clues = {.count = 0};
    if (failure->place.after_join) {
        add_racers(&clues, failure, evidence->program);
        return clues;
    }
    if (failure->place.callable != 0) {
        add_callable(&clues, failure, evidence->program);
        return clues;
    }
    if (site->function.text[0] != '\0') {
        add_site(&clues, failure, site);
        /* Unless more is known of the harm, two crashes in one op are alike only in one place. */
        if (!failure->verdict.failed && !lf_misses_a_refusal(failure)) {
            lf_add_words(&harm, " at %s %s", site->function.text,
                         lf_is_bad_access(failure->name.text) ? "" : site->line.text);
        }
    }
    const bool misses_a_refusal = lf_misses_a_refusal(failure);
    const char *request = failure->place.overflows ? "the count overflows" : "asked";
    add_ops(&clues, evidence, harm.text, misses_a_refusal ? request : trigger);

    /* These point at code that every op shares, whichever op showed it. */
    if (failure->kind == LF_BY_CHECK && failure->verdict.check == LF_CHECK_LENGTH) {
        add(&clues, lf_say("the length function"));
    }
    const char *result = failure->verdict.capacity_grew ? "counts as done" : "loses the buffer";
    if (is_of_reallocation) {
        add(&clues, lf_say("%s and %s", reallocation, result));
    }
    clues.firm = clues.count;
    if (is_of_reallocation) {
        add(&clues, lf_say("a failed reallocation %s", result));
    }
    if (lf_is_leak(failure) && !lf_any_step(evidence->program, is_modifier_of_interest)) {
        add(&clues, lf_say("%s on plain calls", harm.text));
    }
    if (misses_a_refusal && failure->place.refusal == LF_NO_MEMORY && !failure->place.overflows) {
        const bool is_new = lf_op_has_role(failure->place.op, LF_ROLE_TARGET);
        add(&clues, lf_say("the size in bytes of a %s buffer", is_new ? "new" : "growing"));
    }
    if (evidence->needs_width) {
        add(&clues, lf_say("the element size"));
    }
    return clues;
}

static bool overlap(const lf_words *one, size_t count, const lf_words *other, size_t other_count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < other_count; j++) {
            if (strcmp(one[i].text, other[j].text) == 0) {
                return true;
            }
        }
    }
    return false;
}

bool lf_share_a_clue(const lf_clues *one, const lf_clues *other) {
    return overlap(one->each, one->count, other->each, other->count);
}

bool lf_share_a_firm_clue(const lf_clues *one, const lf_clues *other) {
    return overlap(one->each, one->firm, other->each, other->firm);
}
