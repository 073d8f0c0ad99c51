#include "campaign/findings.h"

#include "campaign/files.h"

#include <stdlib.h>
#include <string.h>

/* Signatures name a function, but two defects may lie in one. */
static bool is_same_line(const lf_finding *one, const lf_finding *other) {
    return lf_is_bad_access(one->failure.name.text) ||
           strcmp(one->site.line.text, other->site.line.text) == 0;
}

lf_finding *lf_find_finding(lf_finding *findings, const lf_finding *candidate) {
    for (lf_finding *each = findings; each != NULL; each = each->next) {
        const lf_words signature =
            lf_signature(&each->failure, each->reproduces ? &each->program : NULL, &each->site);
        /* One signature can come from a step that should have been refused, and from another. */
        if (strcmp(signature.text, candidate->signature.text) == 0 &&
            is_same_line(each, candidate) &&
            lf_kind_of_refusal(&each->failure) == lf_kind_of_refusal(&candidate->failure)) {
            return each;
        }
    }
    return NULL;
}

static bool is_taken(const lf_finding *findings, const lf_words *signature) {
    while (findings != NULL && strcmp(findings->signature.text, signature->text) != 0) {
        findings = findings->next;
    }
    return findings != NULL;
}

lf_finding *lf_add_finding(lf_finding **findings, const lf_finding *candidate) {
    lf_finding *added = lf_resize_array(NULL, 1, sizeof *added);
    *added = *candidate;
    for (unsigned number = 2; is_taken(*findings, &added->signature); number++) {
        added->signature = lf_say("%s-%u", candidate->signature.text, number);
    }
    while (*findings != NULL) {
        findings = &(*findings)->next;
    }
    return *findings = added;
}

void lf_add_regression(lf_finding *finding, const char *path) {
    finding->regressions =
        lf_resize_array(finding->regressions, finding->regression_count + 1, sizeof(char *));
    finding->regressions[finding->regression_count++] = lf_format("%s", path);
}

/* One callable seldom has two defects that do like harm, and nothing says that these are apart. */
static bool may_be_one_call(const lf_failure *one, const lf_failure *other) {
    const bool are_grave =
        lf_is_grave(lf_way_of(one).text, one) && lf_is_grave(lf_way_of(other).text, other);
    return one->place.callable != 0 && one->place.callable == other->place.callable &&
           one->place.fault_fired == other->place.fault_fired &&
           (one->culprit[0] == 0 || other->culprit[0] == 0) &&
           (are_grave || strcmp(lf_harm_of(one).text, lf_harm_of(other).text) == 0);
}

/* A failure that does not reproduce could not be shrunk, so only its harm and its op are sure. */
static bool are_linked(const lf_finding *one, const lf_finding *other) {
    if (one->reproduces && other->reproduces) {
        return lf_share_a_clue(&one->clues, &other->clues) ||
               may_be_one_call(&one->failure, &other->failure);
    }
    return lf_entry_at(&one->failure.place) == lf_entry_at(&other->failure.place) &&
           one->failure.mark == other->failure.mark &&
           strcmp(lf_harm_of(&one->failure).text, lf_harm_of(&other->failure).text) == 0;
}

/* Only a firm clue that the listed finding has itself will do. By way of other findings, a chain of
 * clues could lead to a defect that nobody has seen. */
static bool excuses(const lf_finding *listed, const lf_finding *other) {
    const bool is_linked = listed->reproduces && other->reproduces
                               ? lf_share_a_firm_clue(&listed->clues, &other->clues)
                               : are_linked(listed, other);
    return listed == other || (is_linked && lf_may_excuse(lf_way_of(&listed->failure).text,
                                                          &listed->failure, &other->failure));
}

static bool is_excused(const lf_finding *findings, const lf_finding *finding) {
    bool excused = false;
    for (const lf_finding *each = findings; each != NULL; each = each->next) {
        excused |= each->is_listed && excuses(each, finding);
    }
    return excused && finding->regression_count == 0;
}

static bool is_simpler(const lf_finding *one, const lf_finding *other) {
    if (one->reproduces != other->reproduces) {
        return one->reproduces;
    }
    if ((one->no_reproducer == NULL) != (other->no_reproducer == NULL)) {
        return one->no_reproducer == NULL;
    }
    if (one->program.count != other->program.count) {
        return one->program.count < other->program.count;
    }
    if (one->failure.place.op != other->failure.place.op) {
        return one->failure.place.op < other->failure.place.op;
    }
    return strcmp(one->signature.text, other->signature.text) < 0;
}

static void join(lf_finding *findings, const lf_finding *one, const lf_finding *other) {
    const lf_finding *leader = is_simpler(one, other) ? one : other;
    for (lf_finding *each = findings; each != NULL; each = each->next) {
        each->leader = each->leader == one || each->leader == other ? leader : each->leader;
    }
}

void lf_group_findings(lf_finding *findings) {
    for (lf_finding *each = findings; each != NULL; each = each->next) {
        each->known = is_excused(findings, each);
        each->leader = each;
    }
    for (const lf_finding *one = findings; one != NULL; one = one->next) {
        for (const lf_finding *other = findings; other != NULL; other = other->next) {
            /* What does not reproduce joins one defect at most, and so never two together. */
            const bool may_join = other->reproduces && (one->reproduces || one->leader == one);
            if (may_join && one->known == other->known && one->leader != other->leader &&
                are_linked(one, other)) {
                join(findings, one->leader, other->leader);
            }
        }
    }
}

void lf_free_findings(lf_finding *findings) {
    for (lf_finding *next; findings != NULL; findings = next) {
        next = findings->next;
        for (size_t i = 0; i < findings->regression_count; i++) {
            free(findings->regressions[i]);
        }
        free(findings->regressions);
        lf_program_free(&findings->program);
        free(findings);
    }
}

lf_tally lf_tally_findings(const lf_finding *findings) {
    lf_tally tally = {0};
    for (const lf_finding *each = findings; each != NULL; each = each->next) {
        tally.new_signatures += !each->known;
        tally.new_defects += !each->known && each->leader == each;
        tally.known_defects += each->known && each->leader == each;
    }
    return tally;
}
