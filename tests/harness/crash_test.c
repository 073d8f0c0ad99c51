/* What sanitizers and reproducers print, and what is made of it. */
#include "campaign/confirm.h"
#include "campaign/process.h"
#include "support.h"

#include <signal.h>
#include <string.h>

#define FRAME(number, function, source) "    #" #number " 0x55d0 in " function " " source "\n"
#define SUMMARY(name) "SUMMARY: AddressSanitizer: " name " vec.c:3 in push\n"

static void the_site_is_the_first_frame_of_the_subject(void **state) {
    (void)state;
    static const struct {
        const char *report, *function, *caller, *line;
    } cases[] = {
        {FRAME(0, "__asan_memcpy", "(/bin/t+0x1)") FRAME(1, "string_push", "/s/vec.c:12:5")
             FRAME(2, "memo_add", "/s/memo.c:3"),
         "string_push", "memo_add", "vec.c:12"},
        {FRAME(0, "free", "(/bin/t+0x1)") FRAME(1, "discard", LF_SOURCE_ROOT "/fuzz/run/heap.c:9")
             FRAME(2, "lf_free", "(/bin/t+0x2)") FRAME(3, "free_list", "/s/vec.c:7")
                 FRAME(4, "perform", LF_SOURCE_ROOT "/fuzz/run/step.c:1"),
         "free_list", "", "vec.c:7"},
        {FRAME(0, "raise", "signal/../raise.c:26") FRAME(1, "remove", "/s/adapter.c:4"), "remove",
         "", "adapter.c:4"},
        {"    #0 0x7f10  (/lib/libpython3.so+0x10)\n\n" FRAME(0, "made_here", "/s/vec.c:1"), "", "",
         ""},
        {"", "", "", ""},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const lf_site site = lf_crash_site(cases[i].report);
        assert_string_equal(site.function.text, cases[i].function);
        assert_string_equal(site.caller.text, cases[i].caller);
        assert_string_equal(site.line.text, cases[i].line);
    }
}

static void a_reproducer_must_fail_in_the_way_of_its_finding(void **state) {
    (void)state;
    enum { EXIT_1 = 1 << 8, EXIT_127 = 127 << 8 };
    static const char assertion[] = "a.out: this.c:9: int main(void): Assertion `x' failed.\n";
    static const char traceback[] = "Traceback (most recent call last):\nAssertionError\n";
    static const char slip[] = "  File \"reproducer.py\", line 3\nSyntaxError: invalid syntax\n";
    static const struct {
        const char *way, *output;
        int status;
        bool confirms;
    } cases[] = {
        {"contents", assertion, SIGABRT, true},
        {"contents", traceback, EXIT_1, true},
        {"contents", slip, EXIT_1, false},
        {"contents", "", 0, false},
        {"contents", "", EXIT_127, false},
        {"contents", SUMMARY("heap-use-after-free"), EXIT_1, false},
        {"contents", "", SIGALRM, false},
        {"dead-element", SUMMARY("heap-use-after-free"), EXIT_1, true},
        {"segv", "", SIGSEGV, true},
        {"segv", slip, EXIT_1, false},
        {"segv", traceback, EXIT_1, false},
        {"heap-buffer-overflow", assertion, SIGABRT, false},
        {"signed-integer-overflow", SUMMARY("signed-integer-overflow"), EXIT_1, true},
        {"signed-integer-overflow", SUMMARY("SEGV"), EXIT_1, false},
        {"exit", slip, EXIT_1, false},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        lf_finding finding = finding_of(&(failure_case){"pop a", cases[i].way});
        if ((lf_judge_reproducer(&finding.failure, cases[i].status, cases[i].output) == NULL) !=
            cases[i].confirms) {
            fail_msg("case %zu: %s, and then %s", i, cases[i].way, cases[i].output);
        }
        lf_program_free(&finding.program);
    }
}

static void a_race_may_do_other_harm(void **state) {
    (void)state;
    lf_finding finding = finding_of(&(failure_case){"pop a", "contents"});
    const char report[] = "vec.c:3:5: runtime error: null pointer passed as argument 2\n";
    assert_non_null(lf_judge_reproducer(&finding.failure, 1 << 8, report));
    finding.failure.place.after_join = true;
    assert_null(lf_judge_reproducer(&finding.failure, 1 << 8, report));
    assert_non_null(lf_judge_reproducer(&finding.failure, 1 << 8, "SyntaxError: invalid syntax\n"));
    lf_program_free(&finding.program);
}

static void a_place_that_the_subject_overwrote_is_still_a_place(void **state) {
    (void)state;
    static lf_watched watched;
    memset(&watched.progress.place, 0xfd, sizeof watched.progress.place);
    const lf_failure failure = lf_diagnose(&watched, SIGSEGV, lf_open_log());
    assert_string_equal(failure.name.text, "segv");
    assert_string_equal(lf_entry_name(lf_entry_at(&failure.place)), "new");
    assert_int_equal(failure.place.callback, LF_CALLBACKS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_site_is_the_first_frame_of_the_subject),
        cmocka_unit_test(a_reproducer_must_fail_in_the_way_of_its_finding),
        cmocka_unit_test(a_race_may_do_other_harm),
        cmocka_unit_test(a_place_that_the_subject_overwrote_is_still_a_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
