/* The options of the running program. */
#include "run/model/state.h"
#include "run/model/stop.h"

#include <string.h>

bool lf_option_is_set(lf_name name) {
    bool found = false;
    for (size_t group = 0; group < LF_MAX_OPTION_GROUPS; group++) {
        found |= lf_running.options[group] == name;
    }
    return found && name != 0;
}

void lf_set_option(lf_name name) {
    lf_running.options[lf_group_of_option(&lf_tested_abilities, name)] = name;
}

lf_name lf_option_named(const char *text) {
    const lf_name name = lf_find_name(text, strlen(text), LF_KEYWORD);
    if (lf_group_of_option(&lf_tested_abilities, name) == LF_MAX_OPTION_GROUPS) {
        char message[120];
        snprintf(message, sizeof message, "the option `%.60s` is not among its `options`", text);
        lf_adapter_mistake(message);
    }
    return name;
}

bool lf_has_option(const char *name) {
    return lf_option_is_set(lf_option_named(name));
}
