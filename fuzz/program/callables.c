#include "program/callables.h"

#include <stdio.h>
#include <string.h>

#define OPTION "--module="

lf_callable lf_callables[LF_MAX_CALLABLES];
size_t lf_callables_end = 1;
lf_keywords lf_guessed_keywords;
const char *lf_modules;

static lf_callable_id by_name[LF_MAX_NAMES + 1];

static char option[1 << 14] = OPTION;

bool lf_allow_modules(const char *names) {
    for (const char *at = names + strspn(names, ", "); *at != '\0'; at += strspn(at, ", ")) {
        const size_t length = strcspn(at, ", ");
        const size_t used = strlen(option);
        if (lf_intern(at, length, LF_DOTTED_PATH) == 0 || used + length + 1 >= sizeof option) {
            return false;
        }
        snprintf(option + used, sizeof option - used, "%s%.*s", lf_modules != NULL ? "," : "",
                 (int)length, at);
        lf_modules = option + strlen(OPTION);
        at += length;
    }
    return lf_modules != NULL;
}

const char *lf_module_option(void) {
    return lf_modules != NULL ? option : NULL;
}

lf_callable_id lf_add_callable(const lf_callable *callable) {
    if (lf_callables_end == LF_MAX_CALLABLES) {
        return 0;
    }
    const lf_callable_id id = (lf_callable_id)lf_callables_end++;
    lf_callables[id] = *callable;
    lf_callables[id].same_as = callable->same_as != 0 ? callable->same_as : id;
    return by_name[callable->name] = id;
}

lf_callable_id lf_callable_named(const lf_step *step) {
    return by_name[step->operands[0].value];
}

lf_callable_id lf_callable_of(const lf_step *step) {
    return lf_callables[lf_callable_named(step)].same_as;
}

const lf_step *lf_unlisted_call(const lf_program *program) {
    for (const lf_step *step = program->steps; step < program->steps + program->count; step++) {
        if (lf_calls_out(step) && lf_callable_named(step) == 0) {
            return step;
        }
    }
    return NULL;
}

const char *lf_entry_name(unsigned entry) {
    return entry < LF_OPS ? lf_ops[entry].name : lf_name_text(lf_callables[entry - LF_OPS].name);
}

const char *lf_name_of_step(const lf_step *step) {
    return lf_entry_name(lf_entry(step->op, lf_calls_out(step) ? lf_callable_of(step) : 0));
}
