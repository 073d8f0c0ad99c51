/* Steps that call out: their forms, and the search that makes them. */
#include "program/bytes.h"
#include "search/mutate.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

enum { PLAIN = 1, CLASS, METHOD, DULL, ROUNDS = 1500 };

static lf_program program;
static lf_program other;

static lf_name name_of(const char *text) {
    return lf_intern(text, strlen(text), LF_DOTTED_PATH);
}

static int list_callables(void **state) {
    (void)state;
    static lf_name keywords[2];
    keywords[0] = name_of("Key");
    keywords[1] = name_of("default");
    lf_guessed_keywords = (lf_keywords){keywords, COUNT(keywords)};
    const char *const names[] = {[PLAIN] = "m.plain", "m.Class", "m.Class.method", "m.dull"};
    for (lf_callable_id id = PLAIN; id <= DULL; id++) {
        lf_add_callable(&(lf_callable){name_of(names[id]), .owner = id == METHOD ? CLASS : 0,
                                       .most = UINT8_MAX, .is_class = id == CLASS,
                                       .is_target = true});
    }
    return 0;
}

static void objects_are_read_as_people_type_them(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"CALL m.F A Key=None", "call m.F a Key=none\n"},
        {"call f 'Ab' +3 int:3 Function", "call f \"Ab\" 3 3 function\n"},
        {"call f object+call:2 Str + hash+EQUAL", "call f function:2 str+equal+hash\n"},
        {"keep C.m it list=list Pair(b) \"\"", "keep C.m it list=list pair(b) \"\"\n"},
        {"fill b len-1 slice(dict+all:-4)", "fill b len-1 slice(dict+all:-4)\n"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        parse_into(&program, cases[i][0]);
        assert_program_is(&program, cases[i][1]);
    }
}

static void what_is_no_object_is_a_mistake(void **state) {
    (void)state;
    static const char *const lines[] = {"call",
                                        "call f.",
                                        "call 1f",
                                        "call f() a",
                                        "call f \"a/b\"",
                                        "call f \"a",
                                        "call f pair(a",
                                        "call f pair(pair(a))",
                                        "call f pair(it)",
                                        "call f k=it",
                                        "call f 1k=2",
                                        "call f a+hash",
                                        "call f str+key",
                                        "call f str+any",
                                        "call f none:1",
                                        "call f a a a a a a a",
                                        "fill a 1",
                                        "fill a 1 it",
                                        "fill a 1 k=1",
                                        "fill a 1 9999999999"};
    for (size_t i = 0; i < COUNT(lines); i++) {
        lf_parse parse = {0};
        if (lf_parse_text(lines[i], strlen(lines[i]), &program, &parse)) {
            fail_msg("'%s' was accepted", lines[i]);
        }
    }
}

/* m.plain calls back to its list only as its second argument, beside a word. */
static lf_reply reply_to(const lf_step *call, uint32_t step) {
    const lf_callable_id id = lf_callable_of(call);
    const bool walks = id == METHOD || (id == PLAIN && call->operands[1].form == LF_CORE_WORD &&
                                        lf_is_bare_list(&call->operands[2]));
    const bool accepts = walks || id == CLASS;
    return (lf_reply){.result_class = id == CLASS ? CLASS : 0,
                      .step = step,
                      .status = accepts ? LF_OK : LF_UNORDERABLE,
                      .callbacks = walks ? 3 : 0,
                      .protocols = walks ? LF_PROTOCOL(LF_ON_REPR) : 0};
}

static void the_search_learns_and_its_programs_survive_both_forms(void **state) {
    (void)state;
    lf_learner *learner = lf_start_learner(calloc(1, lf_learner_size()));
    lf_op_set wanted;
    memset(&wanted, true, sizeof wanted);
    lf_search search;
    lf_start_search(&search, core_abilities(), &wanted, learner);
    size_t calls = 0;
    size_t good_calls = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        program.count = 0;
        lf_next_program(&search, &program, 2 * round);
        for (uint32_t i = 0; i < program.count; i++) {
            if (lf_calls_out(&program.steps[i])) {
                const lf_reply reply = reply_to(&program.steps[i], i);
                lf_learn(learner, &program, &reply);
                calls += search.callable == PLAIN;
                good_calls += search.callable == PLAIN && reply.callbacks > 0;
            }
        }
        char *text = text_of(&program);
        parse_into(&other, text);
        free(text);
        assert_true(lf_programs_equal(&program, &other));
        static uint8_t bytes[1 << 16];
        assert_true(lf_decode(bytes, lf_encode(&program, bytes, sizeof bytes), &other));
        assert_true(lf_programs_equal(&program, &other));
    }
    assert_true(2 * good_calls > calls);
    assert_int_equal(learner->standings[METHOD].reach, LF_WALKED_TO_THE_END);
    assert_int_equal(learner->standings[DULL].reach, LF_TURNED_AWAY);
    assert_true(learner->standings[PLAIN].spent > 4 * learner->standings[DULL].spent);
    free(learner);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_are_read_as_people_type_them),
        cmocka_unit_test(what_is_no_object_is_a_mistake),
        cmocka_unit_test(the_search_learns_and_its_programs_survive_both_forms),
    };
    return cmocka_run_group_tests(tests, list_callables, NULL);
}
