#include "campaign/signature.h"

#include "campaign/files.h"

#include <string.h>

#define BAD_ACCESS "bad-access"

lf_words lf_way_of(const lf_failure *failure) {
    const char *manner = failure->kind == LF_BY_CHECK ? failure->verdict.manner : "";
    return lf_say("%s%s%s", failure->name.text, manner[0] != '\0' ? "-" : "", manner);
}

const char *lf_where(const lf_failure *failure) {
    return lf_entry_name(lf_entry_at(&failure->place));
}

lf_op lf_op_at_fault(const lf_failure *failure, const lf_program *program) {
    const bool is_lost_later = lf_is_leak(failure) && failure->place.callable == 0 &&
                               !failure->place.after_join && program->count > 0 &&
                               lf_is_outermost(&program->steps[program->count - 1]);
    return is_lost_later ? program->steps[program->count - 1].op : failure->place.op;
}

static bool has_any_of(const char *way, const char *const *parts) {
    if (strncmp(way, LF_INVARIANT_PREFIX, strlen(LF_INVARIANT_PREFIX)) == 0) {
        return false; /* the rest is the adapter's word, and may be anything */
    }
    while (*parts != NULL && strstr(way, *parts) == NULL) {
        parts++;
    }
    return *parts != NULL;
}

bool lf_is_bad_access(const char *way) {
    return has_any_of(way, (const char *[]){"buffer-overflow",
                                            "buffer-underflow",
                                            "use-after",
                                            "-free",
                                            "container-overflow",
                                            "param-overlap",
                                            "size-param",
                                            "unknown-crash",
                                            "segv",
                                            "bus",
                                            "nullptr",
                                            "null-pointer",
                                            "pointer-overflow",
                                            "misaligned",
                                            "out-of-bounds",
                                            "object-size",
                                            "sanitizer-check",
                                            "data-race",
                                            "heap-guard",
                                            "stray-bytes",
                                            NULL});
}

/* Once a callback or a thread has changed a list under a subject that no sanitizer watches, what
 * happens next depends on what lies in freed memory. */
static bool is_chaotic(const lf_failure *failure) {
    return failure->unwatched &&
           (failure->place.callback != LF_CALLBACKS || failure->place.after_join) &&
           failure->kind != LF_BY_RUNAWAY;
}

/* These are noticed before the subject can have touched anything stale. */
static bool is_orderly(const char *way) {
    return has_any_of(way, (const char *[]){"dead-element-deaths", "result", "leak", "atomicity",
                                            "deadlock", NULL});
}

bool lf_is_grave(const char *way, const lf_failure *failure) {
    const bool is_only_arithmetic =
        has_any_of(way, (const char *[]){"nullptr-with", "pointer-overflow", NULL});
    const bool breaks_the_list =
        has_any_of(way, (const char *[]){"size-bounds", "null-buffer", "buffer-size", "live-slots",
                                         "dead-element", "too-few", "stale-export", NULL});
    return (lf_is_bad_access(way) && !is_only_arithmetic) || breaks_the_list ||
           (is_chaotic(failure) && strcmp(way, "leak") != 0);
}

bool lf_may_excuse(const char *way, const lf_failure *failure, const lf_failure *other) {
    return lf_is_grave(way, failure) || !lf_is_grave(lf_way_of(other).text, other);
}

bool lf_misses_a_refusal(const lf_failure *failure) {
    /* A size that got as far as the allocator was not mistaken for a small one. */
    return failure->place.refusal != LF_OK && !failure->place.oversized && !lf_is_leak(failure);
}

unsigned lf_kind_of_refusal(const lf_failure *failure) {
    const lf_place *place = &failure->place;
    return lf_misses_a_refusal(failure) ? 2 * (unsigned)place->refusal + place->overflows : 0;
}

lf_words lf_harm_of_way(const char *way, const lf_failure *failure) {
    if (strcmp(way, "hang") == 0 || strcmp(way, "out-of-memory") == 0) {
        return lf_say("runaway");
    }
    /* Whatever follows, the mistake was to go on with a call that should have been refused. */
    if (lf_misses_a_refusal(failure)) {
        return lf_say("no refusal for %s", lf_status_name(failure->place.refusal));
    }
    if (lf_is_bad_access(way) || (is_chaotic(failure) && !is_orderly(way))) {
        return lf_say(BAD_ACCESS);
    }
    return lf_say("%s", strcmp(way, "null-buffer") == 0          ? "buffer-size"
                        : strcmp(way, "result-wrong-error") == 0 ? "result-refused"
                                                                 : way);
}

lf_words lf_harm_of(const lf_failure *failure) {
    const bool was_out_of_shape = lf_is_crash(failure) && failure->verdict.failed;
    return lf_harm_of_way(was_out_of_shape ? lf_check_name(failure->verdict.check)
                                           : lf_way_of(failure).text,
                          failure);
}

/* Where a call gave the wrong error, the one that it should have given. */
static const char *error_due(const lf_failure *failure) {
    const bool applies = strcmp(lf_way_of(failure).text, "result-wrong-error") == 0;
    return applies ? failure->verdict.expected : "";
}

uint64_t lf_symptom_of(const lf_failure *failure) {
    const lf_place *place = &failure->place;
    /* One defect in a callable shows in many ways, through any of many callbacks. */
    const bool is_of_call = place->callable != 0;
    const lf_words words = lf_say(
        "%d %s %u %d %d %u %jx %.60s", place->after_join,
        (is_of_call ? lf_harm_of : lf_way_of)(failure).text, lf_entry_at(place), place->fault_fired,
        is_of_call ? place->callback == LF_CALLBACKS : (int)place->callback,
        lf_kind_of_refusal(failure), (uintmax_t)failure->mark, error_due(failure));
    return lf_hash((const uint8_t *)words.text, strlen(words.text));
}

bool lf_fails_alike(const lf_failure *before, const lf_failure *after) {
    /* A method may only have passed on what its receiver's maker would show by itself, and a leak
     * is charged to the last call whichever made it. */
    const bool is_same_place =
        lf_entry_at(&before->place) == lf_entry_at(&after->place) ||
        (before->culprit[0] != 0 && before->culprit[0] == after->culprit[0]) ||
        (lf_is_leak(before) && before->place.callable != 0 && after->place.callable != 0);
    if (after->kind == LF_PASSED || !is_same_place) {
        return false;
    }
    if (before->kind == LF_BY_RUNAWAY || (is_chaotic(before) && is_chaotic(after))) {
        return strcmp(lf_harm_of(before).text, lf_harm_of(after).text) == 0;
    }
    /* A refusal that the failure does not need may go, but one must not come in. */
    return strcmp(lf_way_of(before).text, lf_way_of(after).text) == 0 &&
           before->mark == after->mark && strcmp(error_due(before), error_due(after)) == 0 &&
           (!lf_misses_a_refusal(after) || lf_kind_of_refusal(before) == lf_kind_of_refusal(after));
}

static void add_modifiers(lf_words *signature, const lf_program *program) {
    bool armed[LF_CALLBACKS] = {false};
    for (const lf_step *step = program->steps; step < program->steps + program->count; step++) {
        if (lf_arms_callback(step)) {
            armed[step->operands[0].value] = true;
        }
    }
    for (lf_callback callback = 0; callback < LF_CALLBACKS; callback++) {
        if (armed[callback]) {
            lf_add_words(signature, "-on-%s", lf_callback_name(callback));
        }
    }
    lf_add_words(signature, "%s%s", lf_any_step(program, lf_injects_fault) ? "-with-fault" : "",
                 lf_any_step(program, lf_misuses) ? "-with-misuse" : "");
}

lf_words lf_racers_of(const lf_failure *failure, const lf_program *program) {
    lf_words racers[LF_THREADS] = {{""}, {""}};
    size_t threads = 0;
    for (size_t i = 0; i < program->count; i++) {
        if (!lf_starts_thread(&program->steps[i])) {
            continue;
        }
        if (i > failure->place.step && threads % LF_THREADS == 0) {
            break;
        }
        lf_words *names = &racers[threads++ % LF_THREADS];
        *names = (lf_words){""};
        for (size_t j = 1; j <= lf_count_actions(program, i) && j <= 2; j++) {
            const lf_step *step = &program->steps[i + j];
            lf_add_words(names, "%s%.48s", j > 1 ? "-" : "", lf_name_of_step(step));
        }
    }
    const bool in_order = strcmp(racers[0].text, racers[1].text) <= 0;
    return lf_say("%.100s-and-%.100s", racers[!in_order].text, racers[in_order].text);
}

lf_words lf_signature(const lf_failure *failure, const lf_program *program, const lf_site *site) {
    const bool races = program != NULL && failure->place.after_join;
    const bool reenters =
        program != NULL && failure->kind != LF_BY_RUNAWAY && lf_any_step(program, lf_is_action);
    lf_words signature =
        lf_say("%s-in-%s", reenters ? "reentry" : failure->name.text, lf_where(failure));
    signature = races ? lf_say("race-in-%.202s", lf_racers_of(failure, program).text) : signature;
    if (program == NULL) {
        lf_add_words(&signature, "-not-reproduced");
        return signature;
    }
    add_modifiers(&signature, program);
    const lf_words way = lf_way_of(failure);
    if ((failure->kind == LF_BY_CHECK && reenters) || (failure->kind == LF_BY_RUNAWAY && races)) {
        const bool tells = !is_chaotic(failure) || is_orderly(way.text);
        lf_add_words(&signature, "%s%s", tells ? "-" : "", tells ? way.text : "");
    } else if (lf_op_at_fault(failure, program) != failure->place.op) {
        lf_add_words(&signature, "-lost-in-%s", lf_ops[lf_op_at_fault(failure, program)].name);
    } else if (failure->kind == LF_BY_CHECK) {
        lf_add_words(&signature, "%s", way.text + strlen(failure->name.text));
    } else if (site->function.text[0] != '\0') {
        lf_add_words(&signature, "-at-%s", lf_name_in(site->function.text).text);
    }
    return signature;
}

lf_words lf_headline(const lf_failure *failure, const lf_program *program) {
    const lf_place *place = &failure->place;
    lf_words headline = lf_say("%s in %s", failure->name.text, lf_where(failure));
    if (place->after_join) {
        lf_add_words(&headline, place->in_thread ? ", while another thread runs"
                                                 : ", after two threads have run");
    }
    if (place->callback != LF_CALLBACKS) {
        lf_add_words(&headline, ", with an armed %s callback", lf_callback_name(place->callback));
    } else if (lf_any_step(program, lf_arms_callback)) {
        lf_add_words(&headline, ", in a program that arms a callback");
    }
    if (place->fault_fired) {
        lf_add_words(&headline, ", after an injected allocation failure");
    } else if (lf_any_step(program, lf_injects_fault)) {
        lf_add_words(&headline, ", in a program that injects an allocation failure");
    }
    return headline;
}
