#include "program/abilities.h"

#include "program/arguments.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct requirement {
    bool broken;
    const char *message;
} requirement;

static const char *broken_requirement(const lf_subject *subject) {
    const lf_elements *elements = &subject->elements;
    const bool iterates = subject->iterate || subject->next || subject->drop || subject->drain;
    const requirement requirements[] = {
        {!subject->name || subject->name[0] == '\0', "`name` is missing"},
        {!subject->create, "`create` is missing"},
        {!subject->destroy, "`destroy` is missing"},
        {!subject->append, "`append` is missing"},
        {!subject->view, "`view` is missing"},
        {subject->max_index < 0, "`max_index` is negative"},
        {elements->size > LF_MAX_ELEMENT_SIZE, "`elements.size` is over LF_MAX_ELEMENT_SIZE"},
        {elements->make && elements->size == 0, "`elements.make` needs `elements.size`"},
        {!elements->make && (elements->release || elements->identify || elements->mixed),
         "`elements.release`, `identify` and `mixed` need `elements.make`"},
        {elements->retain && (!elements->release || elements->size != sizeof(void *)),
         "`elements.retain` needs `release`, and elements of the size of a pointer"},
        {elements->retain && (elements->counted || elements->identify),
         "`elements.retain` excludes `counted` and `identify`"},
        {elements->lists && (!elements->retain || !subject->collect),
         "`elements.lists` needs `elements.retain` and `collect`"},
        {iterates && (!subject->iterate || !subject->next || !subject->drop),
         "iterators need all of `iterate`, `next` and `drop`"},
        {iterates && elements->lists && !subject->holds_list,
         "with `elements.lists`, iterators need `holds_list`"},
        {subject->fill && !subject->resize && !subject->create_sized,
         "`fill` needs `resize` or `create_sized`"},
    };
    for (size_t i = 0; i < sizeof requirements / sizeof *requirements; i++) {
        if (requirements[i].broken) {
            return requirements[i].message;
        }
    }
    return NULL;
}

static const char *complain(const char *rule, const char *word, size_t length) {
    static char message[160];
    snprintf(message, sizeof message, "%s: `%.*s`", rule, (int)length, word);
    return message;
}

static const char *check_invariants(const lf_invariant *each) {
    for (; each != NULL && each->name != NULL; each++) {
        size_t length = 0;
        while (isalnum((unsigned char)each->name[length]) || each->name[length] == '-' ||
               each->name[length] == '_') {
            length++;
        }
        if (length == 0 || length > LF_LONGEST_INVARIANT || each->name[length] != '\0' ||
            each->check == NULL) {
            return complain("an invariant needs `check`, and a name of up to 32 letters, digits, "
                            "dashes and underscores",
                            each->name, strlen(each->name));
        }
    }
    return NULL;
}

static void merge_rule(lf_rule *into, const lf_rule *rule) {
    into->out_of_range = rule->out_of_range ? rule->out_of_range : into->out_of_range;
    into->on_failure = rule->on_failure ? rule->on_failure : into->on_failure;
    into->refuses_misuse |= rule->refuses_misuse;
    into->capacity = rule->capacity ? rule->capacity : into->capacity;
    into->iterators = rule->iterators ? rule->iterators : into->iterators;
    into->threads = rule->threads ? rule->threads : into->threads;
    into->accepts_own_storage |= rule->accepts_own_storage;
}

static void fill_in_rules(const lf_subject *subject, lf_abilities *abilities) {
    lf_rule *rules = abilities->rules;
    lf_op_set of_whole_subject;
    lf_parse_op_set("append insert extend assign", &of_whole_subject);
    for (lf_op op = 0; op < LF_OPS; op++) {
        const lf_rule *basic = &rules[lf_basic_op(op)];
        /* It makes the same call as its basic op, so the same rules hold. */
        if (lf_op_is(op, LF_PASSES_OWN_SLOT)) {
            rules[op] = *basic;
            rules[op].refuses_misuse = false;
        }
        rules[op].threads = rules[op].threads ? rules[op].threads : basic->threads;
        rules[op].accepts_own_storage |= subject->accepts_own_storage && of_whole_subject.has[op];
        rules[op].iterators = rules[op].iterators   ? rules[op].iterators
                              : basic->iterators    ? basic->iterators
                              : subject->holds_list ? LF_KEEPS_INDEX
                                                    : LF_INVALIDATES;
        abilities->ends_iterators |=
            subject->iterate && (rules[op].iterators != LF_KEEPS_INDEX || !subject->holds_list);
    }
}

static const char *merge_rules(const lf_rule *rule, lf_abilities *abilities) {
    for (lf_op op = 0; op < LF_OPS; op++) {
        abilities->rules[op].on_failure =
            lf_ops[op].on_failure ? lf_ops[op].on_failure : LF_UNCHANGED;
    }
    for (; rule != NULL && rule->ops != NULL; rule++) {
        lf_op_set ops;
        const char *unknown = lf_parse_op_set(rule->ops, &ops);
        if (unknown != NULL) {
            static char message[100];
            snprintf(message, sizeof message,
                     "a rule names `%.*s`, which is not an op that --help lists",
                     (int)strcspn(unknown, ", "), unknown);
            return message;
        }
        for (lf_op op = 0; op < LF_OPS; op++) {
            if (ops.has[op] && rule->out_of_range == LF_EXTENDS && !lf_op_is(op, LF_MAY_PAD)) {
                return "LF_EXTENDS applies only to insert, insert_many and set";
            }
            if (ops.has[op]) {
                merge_rule(&abilities->rules[op], rule);
            }
        }
    }
    return NULL;
}

static bool has_function(const lf_subject *subject, size_t offset) {
    void (*function)(void) = NULL;
    if (offset != 0) {
        memcpy(&function, (const char *)subject + offset, sizeof function);
    }
    return function != NULL;
}

static bool offers(const lf_subject *subject, const lf_abilities *abilities, lf_op op) {
    const lf_elements *elements = &subject->elements;
    const bool copies = elements->ownership == LF_COPIES;
    if (lf_op_is(op, LF_NESTS) && !(abilities->item_forms & 1U << LF_ITEM_LIST && copies)) {
        return false;
    }
    if (lf_op_is(op, LF_JOINS)) {
        return subject->thread_safe;
    }
    if (lf_op_is(op, LF_EXPORTS)) {
        return abilities->nature.export_buffer != NULL;
    }
    /* An array of references gets the pointer itself, and never sees where it lay. Several slots
     * must lie in one piece. */
    if (lf_op_is(op, LF_PASSES_OWN_SLOT) &&
        (!abilities->rules[op].accepts_own_storage || elements->retain || !copies ||
         (subject->walk && lf_op_has_role(op, LF_ROLE_SIZE)))) {
        return false;
    }
    return has_function(subject, lf_ops[op].function) ||
           has_function(subject, lf_ops[op].other_function);
}

static void offer_ops(const lf_subject *subject, lf_abilities *abilities) {
    bool *has = abilities->ops.has;
    bool refuses_misuse = false;
    for (lf_op op = 0; op < LF_OPS; op++) {
        has[op] = offers(subject, abilities, op);
        refuses_misuse |= abilities->rules[op].refuses_misuse;
    }
#define OP(...)
#define MODIFIER(constant, name, summary, roles, is_offered) has[LF_OP_##constant] = is_offered;
#include "program/ops.def"
}

static bool is_lacking(const lf_abilities *abilities, lf_op op, lf_role role) {
    switch (role) {
    case LF_ROLE_INDEX_OR_LAST:
        return !abilities->pops_at_index;
    case LF_ROLE_SORT_MODE:
        return !abilities->sort_modes;
    case LF_ROLE_SOURCE:
        return !abilities->rules[op].accepts_own_storage && !lf_op_is(op, LF_ONLY_READS);
    case LF_ROLE_ITEM:
        return abilities->item_forms != (1U << LF_ITEM_FORMS) - 1;
    case LF_ROLE_OBJECT:
        return abilities->nature.values != 0;
    case LF_ROLE_FORM:
        return abilities->nature.export_buffer == NULL;
    default:
        return role == LF_ROLE_OPTION;
    }
}

static const char *add_options(lf_abilities *abilities, lf_option_group *group, const char *at) {
    for (size_t length; (length = strcspn(at += strspn(at, " "), " ")) > 0; at += length) {
        const lf_name name = lf_intern(at, length, LF_KEYWORD);
        if (name == 0) {
            return complain("an option's name must be an identifier of up to 40 characters", at,
                            length);
        }
        if (lf_group_of_option(abilities, name) < LF_MAX_OPTION_GROUPS ||
            group->count == LF_MAX_OPTIONS) {
            return complain("an option is there twice, or its group has over 24", at, length);
        }
        group->names[group->count++] = name;
    }
    if (group->count == 1) {
        *group = (lf_option_group){{0, group->names[0]}, 2};
    }
    return NULL;
}

static const char *list_options(const lf_subject *subject, lf_abilities *abilities) {
    const char *problem = NULL;
    lf_option_group *group = abilities->options;
    for (size_t i = 0; i < LF_MAX_OPTION_GROUPS && problem == NULL; i++) {
        problem = add_options(abilities, group, subject->options[i] ? subject->options[i] : "");
        group += group->count > 0;
    }
    const char *uncounted = subject->elements.uncounted_with;
    if (problem != NULL || uncounted == NULL) {
        return problem;
    }
    abilities->uncounted_with = lf_find_name(uncounted, strlen(uncounted), LF_KEYWORD);
    return lf_group_of_option(abilities, abilities->uncounted_with) < LF_MAX_OPTION_GROUPS
               ? NULL
               : "`elements.uncounted_with` is none of `options`";
}

size_t lf_group_of_option(const lf_abilities *abilities, lf_name name) {
    for (size_t group = 0; name != 0 && group < LF_MAX_OPTION_GROUPS; group++) {
        for (uint32_t i = 0; i < abilities->options[group].count; i++) {
            if (abilities->options[group].names[i] == name) {
                return group;
            }
        }
    }
    return LF_MAX_OPTION_GROUPS;
}

const char *lf_abilities_of(const lf_subject *subject, lf_abilities *abilities) {
    const lf_elements *elements = &subject->elements;
    /* An element that the adapter made and cannot retain has room for one owner only. */
    const bool shareable = !elements->make || elements->retain;
    const lf_nature nature = subject->nature != NULL ? *subject->nature : (lf_nature){0};
    *abilities = (lf_abilities){
        .item_forms = (elements->mixed ? (1U << LF_KIND_COUNT) - 1 : 1U << LF_PLAIN) |
                      (elements->lists && nature.values == 0 ? 1U << LF_ITEM_LIST : 0) |
                      (shareable ? 1U << LF_ITEM_SLOT : 0),
        .pops_at_index = subject->pop_at != NULL,
        .sort_modes = subject->sort_with != NULL,
        .amortised = subject->amortised,
        .nature = nature,
    };
    const char *problem = broken_requirement(subject);
    problem = problem != NULL ? problem : list_options(subject, abilities);
    problem = problem != NULL ? problem : check_invariants(subject->invariants);
    problem = problem != NULL ? problem : merge_rules(subject->rules, abilities);
    fill_in_rules(subject, abilities);
    offer_ops(subject, abilities);
    for (lf_op op = 0; op < LF_OPS; op++) {
        abilities->takes_any_operands.has[op] = abilities->ops.has[op];
        for (const lf_role *role = lf_ops[op].roles; *role != LF_ROLE_END; role++) {
            abilities->takes_any_operands.has[op] &= !is_lacking(abilities, op, *role);
        }
    }
    return problem;
}

static const char *lacks_item(const lf_abilities *abilities, const lf_operand *item) {
    if (abilities->item_forms & 1U << item->form) {
        return NULL;
    }
    if (item->form == LF_ITEM_SLOT) {
        return "shared elements";
    }
    return item->form == LF_ITEM_LIST ? "nested lists" : "mixed kinds of element";
}

/* For an operand in a role that the subject does not take in full. */
static const char *lacks_operand(const lf_abilities *abilities, const lf_step *step, size_t index) {
    const lf_operand *operand = &step->operands[index];
    switch (lf_ops[step->op].roles[index]) {
    case LF_ROLE_INDEX_OR_LAST:
        return operand->form == LF_BASE_NONE ? NULL : "pop at an index";
    case LF_ROLE_SORT_MODE:
        return operand->value == 0 ? NULL : "keyed and reverse sorts";
    case LF_ROLE_SOURCE:
        return operand->list != step->operands[lf_op_is(step->op, LF_MAKES_LIST)].list
                   ? NULL
                   : "a list as its own source";
    case LF_ROLE_OBJECT:
        return lf_gives_values(operand) ? NULL : "objects as elements";
    case LF_ROLE_FORM:
        return operand->value != LF_AS_VIEW ? NULL : "a buffer to export";
    case LF_ROLE_OPTION:
        return lf_group_of_option(abilities, (lf_name)operand->value) < LF_MAX_OPTION_GROUPS
                   ? NULL
                   : "that option; --help has its own";
    default:
        return lacks_item(abilities, operand);
    }
}

const char *lf_lacks(const lf_abilities *abilities, const lf_step *step) {
    if (abilities->takes_any_operands.has[step->op]) {
        return NULL;
    }
    const lf_role *roles = lf_ops[step->op].roles;
    const char *lack = abilities->ops.has[step->op] ? NULL : lf_ops[step->op].name;
    for (size_t i = 0; lack == NULL && roles[i] != LF_ROLE_END; i++) {
        lack = is_lacking(abilities, step->op, roles[i]) ? lacks_operand(abilities, step, i) : NULL;
    }
    return lack;
}

bool lf_may_run_in_thread(const lf_abilities *abilities, lf_op op) {
    /* The harness cannot take the list's lock to fill or to point at its slots. Nor do threads
     * rebind or give up names, which the other might be using. */
    const unsigned unfit = LF_FILLS_SLOTS | LF_PASSES_OWN_SLOT | LF_MAKES_ITERATOR | LF_GIVES_UP |
                           LF_MANY_LISTS | LF_MODIFIES;
    const bool has_operand = lf_op_has_role(op, LF_ROLE_LIST) ||
                             lf_op_has_role(op, LF_ROLE_ITERATOR) ||
                             (lf_op_is(op, LF_CALLS_OUT) && lf_op_is(op, LF_USES_RESULT));
    return has_operand && !lf_op_is(op, unfit) && abilities->rules[op].threads != LF_ONE_THREAD &&
           !(lf_op_has_role(op, LF_ROLE_ITERATOR) && abilities->ends_iterators);
}

bool lf_asks_too_much(const lf_step *step) {
    /* The allocator's cap, in slots of the default width. */
    const int64_t must_fail = (int64_t)8 * LF_MAX_SIZE;
    const lf_role *roles = lf_ops[step->op].roles;
    bool found = false;
    for (size_t i = 0; roles[i] != LF_ROLE_END; i++) {
        const lf_operand *size = &step->operands[i];
        const lf_sizing sizing = lf_roles[roles[i]].sizing;
        found |= size->form == LF_BASE_ZERO && size->value > LF_MAX_SIZE &&
                 (sizing == LF_SIZE_FOR_HARNESS ||
                  (sizing == LF_SIZE_FOR_SUBJECT && size->value <= must_fail));
    }
    return found;
}
