#include "program/ops.h"

#include <string.h>
#include <strings.h>

#define NONE LF_ROLE_END
#define LIST LF_ROLE_LIST
#define SOURCE LF_ROLE_SOURCE
#define TARGET LF_ROLE_TARGET
#define ITERATOR LF_ROLE_ITERATOR
#define INDEX LF_ROLE_INDEX
#define INDEX_OR_LAST LF_ROLE_INDEX_OR_LAST
#define SIZE LF_ROLE_SIZE
#define TIMES LF_ROLE_TIMES
#define AMOUNT LF_ROLE_AMOUNT
#define DEPTH LF_ROLE_DEPTH
#define BOUND LF_ROLE_BOUND
#define STRIDE LF_ROLE_STRIDE
#define BOUNDS BOUND, BOUND, STRIDE
#define HINT LF_ROLE_HINT
#define ITEM LF_ROLE_ITEM
#define ORDINAL LF_ROLE_ORDINAL
#define WIDTH LF_ROLE_WIDTH
#define COMPARISON LF_ROLE_COMPARISON
#define SORT_MODE LF_ROLE_SORT_MODE
#define DIRECTION LF_ROLE_DIRECTION
#define PERSISTENCE LF_ROLE_PERSISTENCE
#define CALLBACK_NAME LF_ROLE_CALLBACK
#define ANSWER LF_ROLE_ANSWER
#define MISUSED LF_ROLE_MISUSE
#define CALLABLE LF_ROLE_CALLABLE
#define ARGUMENT LF_ROLE_ARGUMENT
#define ARGUMENTS ARGUMENT, ARGUMENT, ARGUMENT, ARGUMENT, ARGUMENT, ARGUMENT
#define OBJECT LF_ROLE_OBJECT
#define OPTION LF_ROLE_OPTION
#define FORM LF_ROLE_FORM
#define WARMTH LF_ROLE_WARMTH
#define CHANCE LF_ROLE_CHANCE

#define OR(function) .other_function = offsetof(lf_subject, function)
#define ON(callback) (1U << LF_ON_##callback)
#define ON_ANYTHING (2 * ON(ANY) - 1 - ON(KEY))
#define ROLES(...) __VA_ARGS__

lf_op_info lf_ops[LF_OPS] = {
#define OP(constant, name, summary, roles, function, ...)                                          \
    {#name, summary, {ROLES roles}, offsetof(lf_subject, function), __VA_ARGS__},
#define MODIFIER(constant, name, summary, roles, is_offered)                                       \
    {#name, summary, {ROLES roles}, .traits = LF_MODIFIES},
#include "program/ops.def"
};

int lf_operand_in_role(lf_op op, lf_role role) {
    for (int i = 0; lf_ops[op].roles[i] != LF_ROLE_END; i++) {
        if (lf_ops[op].roles[i] == role) {
            return i;
        }
    }
    return -1;
}

bool lf_op_has_role(lf_op op, lf_role role) {
    return lf_operand_in_role(op, role) >= 0;
}

bool lf_op_has_statement(lf_op op) {
    bool has_list = false;
    for (const lf_role *role = lf_ops[op].roles; *role != LF_ROLE_END; role++) {
        if (*role == LF_ROLE_ITERATOR || *role == LF_ROLE_SIZE ||
            lf_roles[*role].sizing == LF_SIZE_FOR_HARNESS) {
            return false;
        }
        has_list |= *role == LF_ROLE_LIST;
    }
    return has_list && !lf_op_is(op, LF_SORTS | LF_GIVES_TEXT);
}

lf_op lf_basic_op(lf_op op) {
    lf_op basic = lf_is_own_op(op) ? op : 0;
    while (lf_ops[basic].function != lf_ops[op].function) {
        basic++;
    }
    return basic;
}

lf_op lf_op_named(const char *name, size_t length) {
    for (lf_op op = 0; op < LF_OPS && lf_ops[op].name != NULL; op++) {
        if (strlen(lf_ops[op].name) == length && strncasecmp(lf_ops[op].name, name, length) == 0) {
            return op;
        }
    }
    return LF_OPS;
}

const char *lf_parse_op_set(const char *names, lf_op_set *set) {
    *set = (lf_op_set){0};
    for (names += strspn(names, ", "); *names != '\0'; names += strspn(names, ", ")) {
        const size_t length = strcspn(names, ", ");
        const lf_op op = lf_op_named(names, length);
        if (op == LF_OPS) {
            return names;
        }
        set->has[op] = true;
        names += length;
    }
    return NULL;
}

bool lf_has_ordinary_op(const lf_op_set *set) {
    bool found = false;
    for (lf_op op = 0; op < LF_OPS; op++) {
        found |= set->has[op] && !lf_is_modifier(op);
    }
    return found;
}

const char *lf_status_name(lf_status status) {
    static const char *const errors[] = {
        "no memory", "bad call", "out of range",    "bad value", "unorderable",
        "modified",  "too deep", "callback failed", "exhausted", "not supported"};
    if (status >= LF_NO_MEMORY && status <= LF_NOT_SUPPORTED) {
        return errors[status - LF_NO_MEMORY];
    }
    return status == LF_OK ? "ok" : "failed";
}
