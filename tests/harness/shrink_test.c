#include "search/mutate.h"
#include "search/shrink.h"
#include "support.h"

static lf_program program;

/* Stands for a defect that needs a `resize` to 37 or more, and later a `pop` with a fault. */
static lf_trial_result has_the_defect(const lf_program *candidate, void *trials_left) {
    if (trials_left != NULL && (*(int *)trials_left)-- == 0) {
        return LF_GIVE_UP;
    }
    bool resized = false;
    for (size_t i = 0; i < candidate->count; i++) {
        const lf_step *step = &candidate->steps[i];
        assert_true(!step->action || lf_may_be_action(candidate, i));
        resized |= step->op == LF_OP_RESIZE && step->operands[1].form == LF_BASE_ZERO &&
                   step->operands[1].value >= 37;
        if (resized && step->op == LF_OP_POP && step[-1].op == LF_OP_FAIL) {
            return LF_SAME_FAILURE;
        }
    }
    return LF_DIFFERS;
}

static void steps_and_operands_shrink_to_the_least(void **state) {
    (void)state;
    parse_into(&program, "new q 5\nresize q 900\non equal 3 error\ndo clear q\ncount q 4\n"
                         "fail 9 onward\npop z len-1\nfree q");
    lf_shrink(&program, has_the_defect, NULL, NULL);
    assert_program_is(&program, "resize a 37\nfail 1\npop a\n");
}

static void random_programs_all_shrink_to_the_same_one(void **state) {
    (void)state;
    for (uint32_t seed = 0, found = 0; found < 10; seed++) {
        program.count = 0;
        lf_mutate(&program, core_palette(), seed);
        if (has_the_defect(&program, NULL) == LF_SAME_FAILURE) {
            found++;
            lf_shrink(&program, has_the_defect, NULL, NULL);
            assert_program_is(&program, "resize a 37\nfail 1\npop a\n");
        }
    }
}

static void giving_up_leaves_a_program_that_still_fails(void **state) {
    (void)state;
    for (int trials = 0; trials < 30; trials++) {
        int left = trials;
        parse_into(&program, "new a 1\nnew b 2\nresize b 900\nclear a\nfail 2\npop a 3\nfree a");
        lf_shrink(&program, has_the_defect, &left, NULL);
        assert_int_equal(left, -1);
        assert_int_equal(has_the_defect(&program, NULL), LF_SAME_FAILURE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_and_operands_shrink_to_the_least),
        cmocka_unit_test(random_programs_all_shrink_to_the_same_one),
        cmocka_unit_test(giving_up_leaves_a_program_that_still_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
