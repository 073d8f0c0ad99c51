/* What an adapter may say of an op of its own, and how such ops are saved. */
#include "support.h"

#include "program/bytes.h"
#include "program/own_ops.h"

#include <string.h>

static int never_called(void *list, const lf_operands *operands) {
    (void)list;
    (void)operands;
    return LF_FAILED;
}

static const char *declare(const char *usage, const char *effect) {
    const lf_own_op ops[] = {{"first list", "", never_called}, {usage, effect, never_called}, {0}};
    return lf_declare_own_ops(&(lf_subject){.own_ops = ops});
}

static void each_mistake_is_named(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"", NULL, "expected a name"},
        {"Push list", NULL, "expected a name"},
        {"append list item", NULL, "a word `append` already"},
        {"first list", NULL, "a word `first` already"},
        {"maybe list", NULL, "a word `maybe` already"},
        {"push", NULL, "must begin with"},
        {"push item list", NULL, "must begin with"},
        {"push list name", NULL, "must begin with"},
        {"push list value", NULL, "`value` is none of"},
        {"push list item2", NULL, "`item2` is none of"},
        {"push list index index", NULL, "`index` is one operand too many"},
        {"push list item count", NULL, "both an item and a count"},
        {"push list index index2 index3 size size2", NULL, "more than 4 numbers"},
        {"push list", "shove list", "`shove` is not an op"},
        {"push list size", "resize list size", "`resize` is not an op that an effect can have"},
        {"push list", "append list 7", "`7` is not an operand"},
        {"push list", "clear a", "`a` is not an operand"},
        {"push list size", "insert_many list 0 size", "`size` is not an operand"},
        {"push list index", "erase list indx", "bad index 'indx'"},
        {"push list index", "erase_range list index size", "`size` is not an operand"},
        {"push list count", "erase_range list 0 count", "a plain number is a `size`"},
        {"push list index", "erase list", "the index is missing"},
        {"push list index", "erase list index index", "too many operands"},
        {"push list", "sort list; reverse list", "must be the last step"},
        {"push list",
         "pop list;pop list;pop list;pop list;pop list;pop list;pop list;pop list;pop list",
         "more than 8 steps"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *problem = declare(cases[i][0], cases[i][1]);
        if (problem == NULL || strstr(problem, cases[i][2]) == NULL) {
            fail_msg("\"%s\" gave: %s", cases[i][0], problem != NULL ? problem : "no mistake");
        }
    }
}

static void traits_follow_from_the_effect(void **state) {
    (void)state;
    static const struct {
        const char *usage, *effect;
        unsigned has, lacks;
    } cases[] = {
        {"op list", " ; ", LF_ONLY_READS, LF_ADDS},
        {"op list", "get list len-1", LF_ONLY_READS | LF_GIVES_ITEM, LF_TAKES_OUT},
        {"op list item", "shift list; append list item", LF_TAKES_OUT | LF_STORES_ITEM,
         LF_ONLY_READS},
        {"op list source", "extend list source", LF_ADDS, LF_CHANGES_SOURCE},
        {"op list source", "extend list source; clear source", LF_CHANGES_SOURCE, 0},
        {"op name list", "move name list", LF_MAKES_LIST | LF_REMOVES, LF_CHANGES_SOURCE},
        {"op name list", "copy name list; reverse name", LF_ONLY_READS, 0},
        {"op list source", NULL, LF_CHANGES_SOURCE, LF_ONLY_READS},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(declare(cases[i].usage, cases[i].effect));
        const unsigned traits = lf_ops[lf_op_named("op", 2)].traits;
        assert_int_equal(traits & (cases[i].has | cases[i].lacks), cases[i].has);
    }
}

static void saved_steps_go_by_name(void **state) {
    (void)state;
    assert_null(declare("take list index", "erase list index"));
    lf_program program = {0};
    parse_into(&program, "take b len-1\n");
    uint8_t bytes[64];
    const size_t size = lf_encode(&program, bytes, sizeof bytes);
    assert_int_equal(size, 22);
    assert_memory_equal(bytes + 8, "\0\0\x0b\4take\0\1\0\1\0\1", 14);

    const lf_own_op reordered[] = {{"take list index", NULL, never_called}, {0}};
    assert_null(lf_declare_own_ops(&(lf_subject){.own_ops = reordered}));
    lf_decode(bytes, size, &program);
    assert_int_equal(program.count, 1);
    assert_string_equal(lf_ops[program.steps[0].op].name, "take");

    assert_null(lf_declare_own_ops(&(lf_subject){0}));
    lf_decode(bytes, size, &program);
    assert_int_equal(program.count, 0);
    assert_int_equal(program.unknown_steps, 1);
    lf_program_free(&program);
}

/* The words of declarations, thrown together. The sanitizers watch. */
static void any_declaration_is_taken_or_refused(void **state) {
    (void)state;
    static const char *const words[] = {"list", "list",   "source", "name",  "index", "index2",
                                        "size", "count",  "item",   ";",     ";",     "erase",
                                        "move", "insert", "copy",   "slice", "sort",  "len-1",
                                        "7",    "size+",  "-+-",    "#"};
    lf_random random = {1};
    unsigned taken = 0;
    for (int round = 0; round < 20000; round++) {
        char texts[2][200] = {"op list", ""};
        for (size_t text = 0; text < 2; text++) {
            for (uint32_t left = lf_below(&random, 4 + 4 * text); left > 0; left--) {
                const size_t used = strlen(texts[text]);
                snprintf(texts[text] + used, sizeof texts[text] - used, " %s",
                         LF_PICK(&random, words));
            }
        }
        taken += declare(texts[0], texts[1]) == NULL;
    }
    assert_in_range(taken, 100, 19000);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_mistake_is_named),
                                       cmocka_unit_test(traits_follow_from_the_effect),
                                       cmocka_unit_test(saved_steps_go_by_name),
                                       cmocka_unit_test(any_declaration_is_taken_or_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
