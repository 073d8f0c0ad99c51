/* The writer on traces that are made by hand. emit_test.sh builds and runs what it writes. */
#include "reproducer/languages.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static lf_trace trace;
static lf_buffer text;

static const char *const lines[LF_OPS] = {[LF_OP_CLEAR] = "$list.clear()"};
static const char *const statuses[] = {"type(None)"};
static const lf_table table = {lines, .statuses = statuses, .support = "\"\"\n# when: unused\n"};

static int start(void **state) {
    (void)state;
    trace.count = 1;
    trace.claim = (lf_claim){0};
    trace.events[0] = (lf_event){.call = lf_blank_call(LF_OP_CLEAR, 0)};
    trace.events[0].call.list = 0;
    trace.events[0].call.returned = true;
    lf_buffer_open(&text);
    return 0;
}

static int finish(void **state) {
    (void)state;
    lf_buffer_discard(&text);
    return 0;
}

static void an_op_with_no_line_is_refused_by_name(void **state) {
    (void)state;
    trace.events[0].call.op = LF_OP_REVERSE;
    assert_string_equal(lf_write_python(text.stream, &table, NULL, &trace, "headline"),
                        "the subject's lines.c has no row for `reverse`");
    assert_string_equal(lf_buffer_text(&text), "");
}

static void a_headline_stays_in_its_comment(void **state) {
    (void)state;
    assert_null(lf_write_python(text.stream, &table, NULL, &trace, "$steps\rimport os\nos"));
    assert_string_equal(lf_buffer_text(&text), "# $steps. Run:  this.py\na.clear()\n");
}

static void python_refuses_what_depends_on_the_failed_allocation(void **state) {
    (void)state;
    trace.events[0].call.fault = (lf_fault){.ordinal = 1};
    trace.events[0].call.fault_fired = true;
    trace.claim = (lf_claim){LF_CLAIM_STATUS, .relation = "!="};
    const char *problem = lf_write_python(text.stream, &table, NULL, &trace, "headline");
    assert_non_null(problem);
    assert_non_null(strstr(problem, "which allocation fails"));
}

static void an_adapter_can_assert_every_kind_of_claim(void **state) {
    for (lf_claim_kind kind = LF_CLAIM_NONE; kind <= LF_CLAIM_NO_LEAK; kind++) {
        trace.claim = (lf_claim){kind, .list_id = 1, .relation = "=="};
        assert_null(listfuzz_writer.write(text.stream, &trace, "headline"));
        assert_int_equal(strstr(lf_buffer_text(&text), "assert") != NULL,
                         kind != LF_CLAIM_NONE && kind != LF_CLAIM_UNTOUCHED &&
                             kind != LF_CLAIM_CONSTANTS && kind != LF_CLAIM_STEADY &&
                             kind != LF_CLAIM_EXPORTED &&
                             kind != LF_CLAIM_EXPORTS); /* which only an interpreter's make */
        finish(state);
        start(state);
    }
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {TEST(an_op_with_no_line_is_refused_by_name),
                                       TEST(a_headline_stays_in_its_comment),
                                       TEST(python_refuses_what_depends_on_the_failed_allocation),
                                       TEST(an_adapter_can_assert_every_kind_of_claim)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
