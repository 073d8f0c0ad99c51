#include "program/roles.h"

static const char *const callback_names[LF_CALLBACKS] = {
#define CALLBACK(constant, name, answers) name,
#include "program/callbacks.def"
};

static const unsigned possible_answers[LF_CALLBACKS] = {
#define ANSWER(answer) (1U << LF_##answer)
#define CALLBACK(constant, name, answers) answers,
#include "program/callbacks.def"
};

#define WORDS(...)                                                                                 \
    .limit = (int)(sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *)),                  \
    .words = (const char *const[]) {                                                               \
        __VA_ARGS__                                                                                \
    }

/* clang-format off */
const lf_role_info lf_roles[LF_ROLES] = {
    [LF_ROLE_LIST] = {"list", LF_SYNTAX_LIST},
    [LF_ROLE_SOURCE] = {"source", LF_SYNTAX_LIST},
    [LF_ROLE_TARGET] = {"name", LF_SYNTAX_LIST},
    [LF_ROLE_ITERATOR] = {"iterator", LF_SYNTAX_CHOICE, .version_1_limit = 4,
                          WORDS("i1", "i2", "i3", "i4")},
    [LF_ROLE_INDEX] = {"index", LF_SYNTAX_NUMBER},
    [LF_ROLE_INDEX_OR_LAST] = {"index", LF_SYNTAX_NUMBER, .optional = true},
    [LF_ROLE_SIZE] = {"size", LF_SYNTAX_NUMBER, .sizing = LF_SIZE_FOR_SUBJECT},
    [LF_ROLE_TIMES] = {"size", LF_SYNTAX_NUMBER, .sizing = LF_SIZE_FOR_SUBJECT},
    [LF_ROLE_AMOUNT] = {"count", LF_SYNTAX_NUMBER, .sizing = LF_SIZE_FOR_HARNESS},
    [LF_ROLE_DEPTH] = {"count", LF_SYNTAX_NUMBER, .sizing = LF_SIZE_FOR_HARNESS},
    [LF_ROLE_BOUND] = {"index", LF_SYNTAX_NUMBER, .optional = true},
    [LF_ROLE_STRIDE] = {"step", LF_SYNTAX_NUMBER, .optional = true},
    [LF_ROLE_HINT] = {"hint", LF_SYNTAX_NUMBER, .optional = true},
    [LF_ROLE_ITEM] = {"item", LF_SYNTAX_ITEM},
    [LF_ROLE_ORDINAL] = {"k", LF_SYNTAX_POSITIVE, .limit = 1000000},
    [LF_ROLE_WIDTH] = {"bytes", LF_SYNTAX_POSITIVE, .limit = LF_MAX_ELEMENT_SIZE},
    [LF_ROLE_COMPARISON] = {"operator", LF_SYNTAX_CHOICE, .version_1_limit = 6,
                            WORDS("==", "!=", "<", "<=", ">", ">=")},
    [LF_ROLE_SORT_MODE] = {"mode", LF_SYNTAX_CHOICE, .optional = true, .version_1_limit = 4,
                           WORDS("plain", "key", "reverse", "key_reverse")},
    [LF_ROLE_DIRECTION] = {"direction", LF_SYNTAX_CHOICE, .optional = true, .version_1_limit = 2,
                           WORDS("forward", "backward")},
    [LF_ROLE_PERSISTENCE] = {"when", LF_SYNTAX_CHOICE, .optional = true, .version_1_limit = 2,
                             WORDS("once", "onward")},
    [LF_ROLE_CALLBACK] = {"callback", LF_SYNTAX_CHOICE, .version_1_limit = 7,
                          .limit = LF_CALLBACKS, .words = callback_names},
    [LF_ROLE_ANSWER] = {"answer", LF_SYNTAX_CHOICE, .optional = true, .version_1_limit = 5,
                        WORDS("natural", "true", "false", "not_implemented", "error")},
    [LF_ROLE_MISUSE] = {"operand", LF_SYNTAX_CHOICE, .version_1_limit = 5,
                        WORDS("list", "source", "null_item", "null_list", "null_source")},
    [LF_ROLE_CALLABLE] = {"callable", LF_SYNTAX_NAME},
    [LF_ROLE_ARGUMENT] = {"argument", LF_SYNTAX_OBJECT, .optional = true},
    [LF_ROLE_OBJECT] = {"object", LF_SYNTAX_OBJECT},
    [LF_ROLE_OPTION] = {"name", LF_SYNTAX_NAME},
    [LF_ROLE_FORM] = {"form", LF_SYNTAX_CHOICE,
                      WORDS("statement", "view", "tuple", "loop", "comprehension", "unpacking",
                            "set", "keys", "values", "items", "pickled")},
    [LF_ROLE_WARMTH] = {"warmth", LF_SYNTAX_CHOICE, .optional = true, WORDS("cold", "warm")},
    [LF_ROLE_CHANCE] = {"k", LF_SYNTAX_POSITIVE, .optional = true, .limit = 1000000},
};
/* clang-format on */

const char *lf_callback_name(lf_callback callback) {
    return callback_names[callback];
}

int lf_possible_answer(lf_callback callback, int answer) {
    return possible_answers[callback] & 1U << answer ? answer : LF_NATURAL;
}
