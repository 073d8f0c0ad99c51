/* Stand-ins, on a made-up subject whose one list has a length and nothing else. */
#include "search/stand_in.h"
#include "support.h"

/* Whether the subject fails in that call. */
typedef bool defect(const lf_call *call);

static lf_probe_result probe(const lf_program *program, lf_call *call, void *context) {
    lf_index length = 0;
    for (const lf_step *step = program->steps; step < program->steps + program->count; step++) {
        const lf_index number = (lf_index)step->operands[1].value;
        *call = lf_blank_call(step->op, 0);
        call->list = 0;
        call->length = length;
        call->numbers[0] = (lf_bound){true, number};
        call->new_length = length = step->op == LF_OP_NEW || step->op == LF_OP_RESIZE ? number
                                    : step->op == LF_OP_GROW ? length + number
                                                             : length + 1;
    }
    return (*(defect **)context)(call) ? LF_PROBE_FAILED_ALIKE : LF_PROBE_PASSED;
}

static bool growth_is_wrong(const lf_call *call) {
    return (call->length + 3) / 4 < (call->new_length + 3) / 4;
}

static bool insert_is_wrong(const lf_call *call) {
    return call->op == LF_OP_INSERT && call->length > 0;
}

static bool inserting_is_wrong(const lf_call *call) {
    return lf_basic_op(call->op) == LF_OP_INSERT && call->length > 0;
}

static bool insert_and_resize_are_wrong(const lf_call *call) {
    return insert_is_wrong(call) || call->op == LF_OP_RESIZE;
}

static bool all_are_wrong(const lf_call *call) {
    (void)call;
    return true;
}

static bool the_end_is_wrong(const lf_call *call) {
    return call->op == LF_OP_APPEND || call->numbers[0].value == call->length;
}

static void a_plainer_op_explains_a_step_only_if_they_fail_together(void **state) {
    (void)state;
    struct {
        const char *program;
        defect *fails;
        const char *stand_ins;
    } cases[] = {
        {"new a 4\ninsert a 1 0", growth_is_wrong, "append resize"},
        {"new a 4\ninsert a 1 0", insert_is_wrong, ""},
        {"new a 4\ninsert a 1 0", insert_and_resize_are_wrong, ""},
        {"new a 4\ninsert a -1 0", all_are_wrong, ""},
        {"insert a 0 0", the_end_is_wrong, "append"},
        {"new a 4\ninsert_own a 1 0", inserting_is_wrong, "insert"},
    };
    lf_program program = {0};
    for (size_t i = 0; i < COUNT(cases); i++) {
        lf_op_set expected;
        lf_parse_op_set(cases[i].stand_ins, &expected);
        parse_into(&program, cases[i].program);
        const lf_op_set found = lf_find_stand_ins(&program, probe, &cases[i].fails);
        assert_memory_equal(&found, &expected, sizeof found);
    }
    lf_program_free(&program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plainer_op_explains_a_step_only_if_they_fail_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
