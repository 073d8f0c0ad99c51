/* Signatures, and which of them are one defect. */
#include "campaign/sightings.h"
#include "support.h"

#include <string.h>

#define ACTS(callback, step) "new a 2\non " callback " 1\ndo clear a\n" step

static void a_signature_says_how_where_and_with_what(void **state) {
    (void)state;
    static const struct {
        failure_case failure;
        const char *signature;
    } cases[] = {
        {{"new a 2\nreverse a", "contents"}, "contents-in-reverse"},
        {{"fail 1\nextend a b", "owner-count"}, "owner-count-in-extend-with-fault"},
        {{"append a 0", "owner-count too-few"}, "owner-count-in-append-too-few"},
        {{"erase_range a 0 0", "result refused"}, "result-in-erase_range-refused"},
        {{"erase_range a 1 -1", "result accepted"}, "result-in-erase_range-accepted"},
        {{"pop a", "segv", .function = "Vec::take"}, "segv-in-pop-at-vec"},
        {{ACTS("equal", "count a 0"), "dead-element deaths"},
         "reentry-in-count-on-equal-dead-element-deaths"},
        {{ACTS("equal", "count a 0"), "live-slots", .unwatched = true},
         "reentry-in-count-on-equal"},
        {{"misuse list\nappend a 0", "result accepted"}, "result-in-append-with-misuse-accepted"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        lf_finding finding = finding_of(&cases[i].failure);
        assert_string_equal(finding.signature.text, cases[i].signature);
        lf_program_free(&finding.program);
    }
}

static lf_finding *add(lf_finding **findings, const failure_case *row) {
    const lf_finding candidate = finding_of(row);
    return lf_add_finding(findings, &candidate);
}

static void two_findings_are_one_defect_only_by_a_clue(void **state) {
    (void)state;
    static const struct {
        size_t defects;
        failure_case one, other;
    } cases[] = {
        /* The name of a check is no clue, nor is an op. */
        {2, {"reverse a", "contents"}, {"insert a 0 0", "contents"}},
        {2, {"pop a", "owner-count"}, {"pop a", "owner-count too-few"}},
        {2, {"sort a", "sort-order"}, {"fail 1\nsort a", "sort-order"}},
        {2,
         {"erase_range a 0 0", "result refused"},
         {"erase_range a 1 -1", "result accepted", .refusal = LF_OUT_OF_RANGE}},
        {2,
         {ACTS("equal", "compare a < b"), "dead-element deaths"},
         {ACTS("equal", "compare a < b"), "segv", .function = "compare_lists"}},
        /* One function of the adapter. */
        {1, {"append a 0", "owner-count"}, {"grow a 1", "owner-count"}},
        {1, {ACTS("key", "sort a key"), "owner-count"}, {ACTS("order", "sort a"), "owner-count"}},
        /* One place in the code. */
        {1,
         {"pop a", "heap-buffer-overflow", .function = "move", .caller = "take"},
         {"erase a 0", "use-after-poison", .function = "move", .caller = "take"}},
        {2,
         {"pop a", "heap-buffer-overflow", .function = "move", .caller = "take"},
         {"insert a 0 0", "heap-buffer-overflow", .function = "move", .caller = "put"}},
        {1,
         {"slice a a", "signed-integer-overflow", .function = "fit", .line = "slice.c:62"},
         {"delete a", "signed-integer-overflow", .function = "fit", .line = "slice.c:62"}},
        {2,
         {"slice a a", "signed-integer-overflow", .function = "fit", .line = "slice.c:62"},
         {"slice a a", "signed-integer-overflow", .function = "fit", .line = "slice.c:70"}},
        /* One refusal that is missing. */
        {1,
         {"multiply a max", "segv", .refusal = LF_NO_MEMORY},
         {"multiply a max", "result accepted", .refusal = LF_NO_MEMORY}},
        {2,
         {"multiply a max", "segv", .refusal = LF_NO_MEMORY},
         {"multiply a max", "segv", .refusal = LF_NO_MEMORY, .overflows = true}},
        /* What every op shares. */
        {1,
         {"multiply a max/8", "segv", .refusal = LF_NO_MEMORY},
         {"resize a max/8", "buffer-size", .refusal = LF_NO_MEMORY}},
        {1, {"append a 0", "length"}, {"pop a", "length"}},
        {1, {"fail 1\nappend a 0", "null-buffer"}, {"fail 1\ntrim a", "buffer-size"}},
        {2, {"clear a", "null-buffer"}, {"trim a", "null-buffer"}},
        /* With no sanitizer, stale memory leads anywhere. */
        {1,
         {ACTS("iterator", "feed a 1"), "segv", .unwatched = true},
         {ACTS("iterator", "feed a 1"), "owner-count", .unwatched = true}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        lf_finding *findings = NULL;
        const lf_finding *one = add(&findings, &cases[i].one);
        const lf_finding *other = add(&findings, &cases[i].other);
        lf_group_findings(findings);
        if (lf_tally_findings(findings).new_defects != cases[i].defects) {
            fail_msg("%s and %s are not %zu", one->signature.text, other->signature.text,
                     cases[i].defects);
        }
        assert_string_not_equal(one->signature.text, other->signature.text);
        lf_free_findings(findings);
    }
}

static void a_stand_in_links_two_ops_but_excuses_no_further(void **state) {
    (void)state;
    lf_finding *findings = NULL;
    lf_finding *append = add(&findings, &(failure_case){"append a 0", "contents"});
    lf_finding *extend = add(&findings, &(failure_case){"extend a a", "contents"});
    const lf_finding *resize = add(&findings, &(failure_case){"resize a 9", "contents"});
    lf_evidence evidence = {&extend->failure, &extend->program};
    lf_parse_op_set("grow resize", &evidence.stand_ins);
    extend->clues = lf_gather_clues(&evidence);
    lf_group_findings(findings);
    assert_ptr_equal(resize->leader, append);

    append->is_listed = true;
    lf_group_findings(findings);
    assert_true(append->known && extend->known);
    assert_false(resize->known);
    lf_free_findings(findings);
}

static void one_defect_by_a_clue_is_not_always_excused(void **state) {
    (void)state;
    static const struct {
        bool excused;
        failure_case listed, other;
    } cases[] = {
        {true,
         {"set a 0 0", "heap-buffer-overflow", .refusal = LF_OUT_OF_RANGE},
         {"set a 0 0", "result accepted", .refusal = LF_OUT_OF_RANGE}},
        /* Nothing mild excuses something grave. */
        {false,
         {"set a 0 0", "result accepted", .refusal = LF_OUT_OF_RANGE},
         {"set a 0 0", "heap-buffer-overflow", .refusal = LF_OUT_OF_RANGE}},
        {false,
         {"reverse a", "nullptr-with-offset", .function = "turn"},
         {"reverse a", "heap-buffer-overflow", .function = "turn"}},
        {true, {"fail 1\nappend a 0", "null-buffer"}, {"fail 1\nextend a a", "null-buffer"}},
        /* A hint excuses nothing. */
        {false, {"fail 1\nappend a 0", "null-buffer"}, {"fail 1\npop a", "null-buffer"}},
        {false,
         {"multiply a max/8", "segv", .refusal = LF_NO_MEMORY},
         {"resize a max/8", "segv", .refusal = LF_NO_MEMORY}},
        {false, {"append a 0", "leak"}, {"extend a a", "leak"}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        lf_finding *findings = NULL;
        lf_finding *listed = add(&findings, &cases[i].listed);
        const lf_finding *other = add(&findings, &cases[i].other);
        lf_group_findings(findings);
        assert_ptr_equal(listed->leader, other->leader);
        listed->is_listed = true;
        lf_group_findings(findings);
        assert_int_equal(other->known, cases[i].excused);
        lf_free_findings(findings);
    }
}

static void one_function_may_have_several_defects(void **state) {
    (void)state;
    static const struct {
        bool excused;
        failure_case listed, other;
    } cases[] = {
        {false, {"insert_own a 0 0", "contents"}, {"insert a 0 0", "contents"}},
        /* A leak goes by the op that lost the block, and not by the one that allocated it. */
        {false, {"append a 0\ntrim a", "leak", 1}, {"append a 0\nclear a", "leak", 1}},
        {true, {"append a 0\ntrim a", "leak", 1}, {"new a 1\ntrim a", "leak", 1}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        lf_finding *findings = NULL;
        add(&findings, &cases[i].listed)->is_listed = true;
        const lf_finding *other = add(&findings, &cases[i].other);
        lf_group_findings(findings);
        assert_int_equal(other->known, cases[i].excused);
        lf_free_findings(findings);
    }
}

static void a_finding_that_breaks_a_regression_is_never_known(void **state) {
    (void)state;
    lf_finding *findings = NULL;
    lf_finding *finding = add(&findings, &(failure_case){"reverse a", "contents"});
    finding->is_listed = true;
    lf_add_regression(finding, "regressions/once.ops");
    lf_group_findings(findings);
    assert_int_equal(lf_tally_findings(findings).new_defects, 1);
    lf_free_findings(findings);
}

static void a_symptom_is_looked_at_ever_less_often(void **state) {
    (void)state;
    static lf_sightings sightings;
    assert_true(lf_is_due(lf_find_sighting(&sightings, 7)));
    size_t looks = 0;
    for (int hit = 0; hit < 10000; hit++) {
        lf_sighting *sighting = lf_add_sighting(&sightings, 7);
        const bool due = lf_is_due(sighting);
        sighting->hits++;
        if (due) {
            lf_plan_next_look(sighting, looks++ == 0);
        }
    }
    assert_int_equal(looks, 5);
    assert_true(lf_is_due(lf_find_sighting(&sightings, 8)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_signature_says_how_where_and_with_what),
        cmocka_unit_test(two_findings_are_one_defect_only_by_a_clue),
        cmocka_unit_test(a_stand_in_links_two_ops_but_excuses_no_further),
        cmocka_unit_test(one_defect_by_a_clue_is_not_always_excused),
        cmocka_unit_test(one_function_may_have_several_defects),
        cmocka_unit_test(a_finding_that_breaks_a_regression_is_never_known),
        cmocka_unit_test(a_symptom_is_looked_at_ever_less_often),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
