#include "search/steering.h"

#include "program/plain.h"
#include "search/races.h"
#include "search/random.h"

enum {
    PENALTY = 32,
    /* By then no score is high enough, and only scouts run the op. */
    MOST_BETRAYALS = 6,
    SPARE_CREDIT = 10 * LF_COST_OF_FAILURE,
    MOST_CREDIT = 2 * SPARE_CREDIT
};

static lf_circumstances circumstance_of(const lf_step *modifier) {
    return lf_arms_callback(modifier)   ? lf_with_callback((lf_callback)modifier->operands[0].value)
           : lf_injects_fault(modifier) ? LF_WITH_FAULT
           : lf_misuses(modifier)       ? LF_WITH_MISUSE
                                        : 0;
}

/* A call takes the blame for the steps after it too. */
static unsigned entry_to_blame(const lf_program *program, size_t step) {
    for (size_t i = step + 1; i-- > 0;) {
        if (lf_calls_out(&program->steps[i])) {
            return lf_entry(program->steps[i].op, lf_callable_of(&program->steps[i]));
        }
    }
    return program->steps[step].op;
}

static bool suspect(lf_steering *steering, unsigned entry, lf_circumstances circumstance) {
    const bool is_new = (steering->suspects[entry] & (circumstance | LF_IN_ANY_CASE)) == 0;
    steering->suspects[entry] |= circumstance;
    return is_new;
}

/* A shrunk program needs all that it has. To keep clear of the rarest of those things loses least,
 * and a step with a modifier is rarer than any without. */
bool lf_blame(lf_steering *steering, const lf_program *shrunk, size_t step) {
    if (lf_suspect_in_race(shrunk) < shrunk->count) {
        return suspect(steering, entry_to_blame(shrunk, lf_suspect_in_race(shrunk)),
                       LF_IN_A_THREAD);
    }
    for (size_t i = shrunk->count; i-- > 0;) {
        const size_t modified = lf_modified_step(shrunk, i);
        if (circumstance_of(&shrunk->steps[i]) != 0 && modified < shrunk->count) {
            return suspect(steering, entry_to_blame(shrunk, modified),
                           circumstance_of(&shrunk->steps[i]));
        }
    }
    return shrunk->count > 0 &&
           suspect(steering,
                   entry_to_blame(shrunk, step < shrunk->count ? step : shrunk->count - 1),
                   LF_IN_ANY_CASE);
}

void lf_begin_attempt(lf_attempt *attempt, lf_daring daring, uint32_t seed) {
    attempt->daring = daring;
    attempt->seed = seed;
    attempt->skipped_count = attempt->tried_count = 0;
}

static bool dares(const lf_steering *steering, const lf_attempt *attempt, const lf_step_key *key) {
    const int8_t score = steering->scores[key->fingerprint % LF_FINGERPRINTS];
    if (attempt->daring == LF_TRUSTED_ONLY) {
        return score >= 2 << steering->betrayals[key->entry];
    }
    lf_random random = {(uint64_t)attempt->seed << 32 | key->step};
    return attempt->daring == LF_EVERYTHING || score >= 0 || lf_one_in(&random, (uint32_t)-score);
}

bool lf_steer_around(const lf_steering *steering, lf_attempt *attempt, const lf_step_key *key) {
    /* The interpreter runs a program again to confirm a leak, which must take the same course. */
    for (size_t i = 0; i < attempt->skipped_count; i++) {
        if (attempt->skipped[i] == key->step) {
            return true;
        }
    }
    if (!dares(steering, attempt, key) && attempt->skipped_count < LF_MAX_ATTEMPT) {
        attempt->skipped[attempt->skipped_count++] = key->step;
        return true;
    }
    if (attempt->tried_count < LF_MAX_ATTEMPT) {
        attempt->tried[attempt->tried_count++] = *key;
    }
    return false;
}

void lf_learn_from_pass(lf_steering *steering, const lf_attempt *attempt) {
    for (size_t i = 0; i < attempt->tried_count; i++) {
        int8_t *score = &steering->scores[attempt->tried[i].fingerprint % LF_FINGERPRINTS];
        *score = (int8_t)(*score + (*score < INT8_MAX));
    }
}

static void penalise(lf_steering *steering, const lf_step_key *key) {
    int8_t *score = &steering->scores[key->fingerprint % LF_FINGERPRINTS];
    const int lower = (*score < 0 ? *score : 0) - PENALTY;
    *score = (int8_t)(lower < INT8_MIN ? INT8_MIN : lower);
}

/* A suspect step that fails is taken for the cause. A failure in any other step, or at the end, may
 * have come from any of them. */
void lf_learn_from_failure(lf_steering *steering, const lf_attempt *attempt, size_t step) {
    const lf_step_key *const end = attempt->tried + attempt->tried_count;
    const lf_step_key *failed = attempt->tried;
    while (failed < end && failed->step != step) {
        failed++;
    }
    bool betrayed[LF_ENTRIES] = {false};
    for (const lf_step_key *each = attempt->tried; each < end; each++) {
        if (failed != end && each != failed) {
            continue;
        }
        penalise(steering, each);
        uint8_t *betrayals = &steering->betrayals[each->entry];
        if (attempt->daring == LF_TRUSTED_ONLY && !betrayed[each->entry] &&
            *betrayals < MOST_BETRAYALS) {
            ++*betrayals;
        }
        betrayed[each->entry] = true;
    }
}

void lf_apply_skips(const lf_attempt *attempt, lf_program *program) {
    for (size_t i = 0; i < attempt->skipped_count; i++) {
        lf_step *step = &program->steps[attempt->skipped[i]];
        const lf_step *owner = step;
        while (owner->action) {
            owner--;
        }
        /* A thread must have no step there at all, since each adds to its chances. */
        *step = lf_starts_thread(owner) ? lf_step_for_no_thread() : lf_idle_step(step);
    }
}

lf_daring lf_earn(int64_t *credit) {
    *credit += *credit < MOST_CREDIT;
    return *credit >= SPARE_CREDIT ? LF_EVERYTHING
           : *credit > 0           ? LF_ALSO_UNTRIED
                                   : LF_TRUSTED_ONLY;
}
