#include "run/orders.h"

#include "program/own_ops.h"
#include "run/model/edit.h"
#include "run/model/stop.h"
#include "run/outcome.h"
#include "run/records.h"
#include "run/resolve.h"

#include <string.h>

/* Stand-ins for the named lists, on which orders are tried. */
static lf_list copies[LF_LIST_NAMES];
static lf_list *named[LF_LIST_NAMES]; /* NULL where no part has that name */
static lf_list start[LF_LIST_NAMES];  /* with ids only after lf_note_start */

/* An order has a bit for each step in turn, which is set if that is the second thread's. */
static unsigned next_order(const lf_parts *parts, unsigned order) {
    const int wanted = (int)(parts->count - parts->in_first_thread);
    while (order < 1U << parts->count && __builtin_popcount(order) != wanted) {
        order++;
    }
    return order;
}

#define FOR_EACH_ORDER(order, parts)                                                               \
    for (unsigned(order) = next_order(parts, 0); (order) < 1U << (parts)->count;                   \
         (order) = next_order(parts, (order) + 1))

static size_t part_at(const lf_parts *parts, unsigned order, size_t turn) {
    const size_t of_second = (size_t)__builtin_popcount(order & ((1U << turn) - 1));
    return order >> turn & 1 ? parts->in_first_thread + of_second : turn - of_second;
}

static void name_lists(const lf_parts *parts) {
    memset(named, 0, sizeof named);
    for (const lf_frame *part = parts->frames; part < parts->frames + parts->count; part++) {
        const uint8_t names[] = {part->call.list, part->call.source, part->call.target};
        for (size_t i = 0; i < sizeof names && !lf_calls_out(part->step); i++) {
            if (names[i] != LF_UNNAMED) {
                const lf_list *list = lf_model.named[names[i]];
                start[names[i]] = list != NULL ? *list : (lf_list){.seen.capacity = LF_NOT_SHOWN};
                named[names[i]] = &copies[names[i]];
            }
        }
    }
}

/* The part as it would be on the stand-ins. */
static void restate(const lf_frame *part, lf_frame *copy) {
    lf_step step = *part->step;
    const lf_bound *number = part->call.numbers;
    for (size_t i = 0; lf_ops[step.op].roles[i] != LF_ROLE_END; i++) {
        const lf_syntax syntax = lf_roles[lf_ops[step.op].roles[i]].syntax;
        if (syntax == LF_SYNTAX_NUMBER) {
            step.operands[i] = number->given ? lf_literal(number->value) : step.operands[i];
            number++;
        } else if (syntax == LF_SYNTAX_ITEM) {
            step.operands[i] = lf_literal(0);
        }
    }
    *copy = (lf_frame){
        .call = lf_blank_call(step.op, part->call.step), .rule = part->rule, .fresh = part->fresh};
    lf_resolve(&step, named, copy);
    copy->made = lf_op_is(step.op, LF_MAKES_LIST) ? named[copy->call.target] : NULL;
    copy->call.item_id = part->call.item_id;
}

/* Only an interpreter has these, and it forbids nothing. */
static bool is_always_allowed(const lf_frame *part) {
    return lf_has_objects(part->step) || lf_op_has_role(part->call.op, LF_ROLE_ITERATOR);
}

static bool is_allowed_now(const lf_frame *part) {
    lf_frame copy;
    restate(part, &copy);
    /* Under LF_IGNORED there is no telling from a call whether it was carried out. */
    bool is_allowed = lf_admit_by_lengths(&copy) == LF_ADMITTED &&
                      (copy.refusal == LF_OK || part->rule->out_of_range != LF_IGNORED);
    for (size_t i = 0; i < sizeof copy.call.numbers / sizeof *copy.call.numbers; i++) {
        is_allowed &= copy.call.numbers[i].value == part->call.numbers[i].value;
    }
    return is_allowed;
}

size_t lf_find_forbidden_part(const lf_parts *parts) {
    name_lists(parts);
    FOR_EACH_ORDER(order, parts) {
        for (size_t name = 0; name < LF_LIST_NAMES; name++) {
            if (named[name] != NULL) {
                copies[name] = start[name];
            }
        }
        for (size_t turn = 0; turn < parts->count; turn++) {
            const lf_frame *part = &parts->frames[part_at(parts, order, turn)];
            if (!is_always_allowed(part) && !is_allowed_now(part)) {
                return part_at(parts, order, turn);
            }
        }
    }
    return parts->count;
}

/* ---- Atomic parts ---- */

static bool has_one_prediction(lf_op op) {
    if (lf_is_own_op(op)) {
        const lf_effect *effect = lf_effect_of(op);
        return effect->is_stated && (effect->count == 0 ||
                                     !lf_op_is(effect->steps[effect->count - 1].step.op, LF_SORTS));
    }
    return !lf_op_is(op, LF_MANY_CALLS | LF_HAS_OBJECTS | LF_GIVES_TEXT) &&
           !lf_op_has_role(op, LF_ROLE_ITERATOR) && !lf_op_has_role(op, LF_ROLE_COMPARISON) &&
           !lf_op_can_cause(op, LF_ON_ITERATOR) &&
           (!lf_op_is(op, LF_SORTS) || lf_tested->stable_sort);
}

static bool is_atomic(const lf_frame *part) {
    bool (*const by_nature)(const lf_call *) = lf_tested_abilities.nature.is_atomic;
    return has_one_prediction(part->call.op) && part->call.item.form != LF_ITEM_LIST &&
           (by_nature != NULL ? by_nature(&part->call) : part->rule->threads == LF_ATOMIC);
}

bool lf_note_start(const lf_parts *parts) {
    bool are_atomic = !lf_model.nested;
    for (size_t i = 0; i < parts->count; i++) {
        are_atomic &= is_atomic(&parts->frames[i]);
    }
    name_lists(parts);
    for (size_t name = 0; are_atomic && name < LF_LIST_NAMES; name++) {
        if (named[name] != NULL) {
            start[name].ids = lf_gather(&start[name], lf_whole(&start[name]));
            copies[name] = (lf_list){.handle = start[name].handle, .ids = start[name].ids};
        }
    }
    return are_atomic;
}

typedef struct result {
    int status;
    lf_id item;
    lf_index number;
} result;

static void write_outcome(lf_line *line, const lf_parts *parts, const result *results,
                          lf_list *const *lists) {
    lf_clear_line(line);
    for (size_t i = 0; i < parts->count; i++) {
        const lf_op op = parts->frames[i].call.op;
        if (i == parts->in_first_thread) {
            lf_add_word(line, "|");
        }
        lf_add_result(line, results[i].status,
                      lf_op_is(op, LF_GIVES_ITEM) ? &results[i].item : NULL,
                      lf_op_is(op, LF_GIVES_NUMBER | LF_GIVES_TRUTH) ? &results[i].number : NULL);
    }
    for (size_t name = 0; name < LF_LIST_NAMES; name++) {
        if (lists[name] != NULL) {
            lf_add_word(line, "|");
            lf_add_word(line, (char[]){(char)('a' + name), '\0'});
        }
        for (lf_index i = 0; lists[name] != NULL && i < lists[name]->length; i++) {
            lf_add_value(line, lists[name]->ids[i]);
        }
    }
}

static result predict(const lf_frame *part, lf_list **lists) {
    const lf_op_record *record = lf_record_for(part->call.op);
    lf_frame copy;
    restate(part, &copy);
    record->admit(&copy);
    if (part->call.status == LF_NOT_SUPPORTED || copy.refusal != LF_OK) {
        return (result){LF_FAILED};
    }
    const lf_outcome outcome = record->predict(&copy);
    lf_drop_overflow(lf_result_list(&copy));
    if (copy.made != NULL && outcome.status == LF_OK) {
        lists[copy.call.target] = copy.made;
    }
    return (result){outcome.status, outcome.item, outcome.number};
}

/* The stand-ins own their elements only meanwhile. */
static void write_prediction(lf_line *line, const lf_parts *parts, unsigned order) {
    lf_list *lists[LF_LIST_NAMES] = {NULL};
    result results[LF_MAX_PARTS];
    for (size_t name = 0; name < LF_LIST_NAMES; name++) {
        if (named[name] != NULL) {
            lf_append_ids(named[name], start[name].ids, start[name].length);
            lists[name] = start[name].handle != NULL ? named[name] : NULL;
        }
    }
    for (size_t turn = 0; turn < parts->count; turn++) {
        const size_t place = part_at(parts, order, turn);
        results[place] = predict(&parts->frames[place], lists);
    }
    write_outcome(line, parts, results, lists);
    for (size_t name = 0; name < LF_LIST_NAMES; name++) {
        if (named[name] != NULL) {
            lf_replace_ids(named[name], NULL, 0);
        }
    }
}

/* Each once, and each at the end of a line; or "". */
static void list_predictions(const lf_parts *parts, char *text, size_t room) {
    static lf_line line;
    uint64_t digests[1 << LF_MAX_PARTS];
    size_t count = 0;
    size_t used = 0;
    FOR_EACH_ORDER(order, parts) {
        write_prediction(&line, parts, order);
        bool is_new = true;
        for (size_t i = 0; i < count; i++) {
            is_new &= digests[i] != line.digest;
        }
        if (line.is_cut_short || used + line.length + 2 > room) {
            text[0] = '\0';
            return;
        }
        digests[count++] = line.digest;
        used += is_new ? (size_t)sprintf(text + used, "%s\n", line.text) : 0;
    }
}

[[noreturn]] static void fail(const lf_parts *parts, const lf_line *actual) {
    static char unwanted[LF_OUTCOMES_SIZE];
    char *const outcomes = lf_options.trace != NULL ? lf_options.trace->outcomes : unwanted;
    list_predictions(parts, outcomes, LF_OUTCOMES_SIZE);
    char expected[sizeof lf_options.progress->verdict.expected] =
        "what some order of the steps gives";
    for (const char *at = outcomes; *at != '\0'; at += strcspn(at, "\n") + 1) {
        const size_t used = strlen(expected);
        snprintf(expected + used, sizeof expected - used, "%s%.*s", at == outcomes ? ": " : "; or ",
                 (int)strcspn(at, "\n"), at);
    }
    lf_violation violation;
    lf_violate(&violation, LF_CHECK_ATOMICITY, "orders that fit", ">=", 1, 0);
    lf_fail_with(&violation, (lf_claim){.kind = LF_CLAIM_OUTCOME},
                 (lf_found){.text = actual->text, .expected = expected});
}

void lf_require_an_order(const lf_parts *parts) {
    static lf_line actual;
    static lf_line predicted;
    lf_list *lists[LF_LIST_NAMES];
    result results[LF_MAX_PARTS];
    for (size_t name = 0; name < LF_LIST_NAMES; name++) {
        lists[name] = named[name] != NULL ? lf_model.named[name] : NULL;
    }
    for (size_t i = 0; i < parts->count; i++) {
        const lf_frame *part = &parts->frames[i];
        results[i] = (result){part->call.status, parts->results[i], part->number};
        if (part->made != NULL) {
            lists[part->call.target] = part->made;
        }
    }
    write_outcome(&actual, parts, results, lists);
    FOR_EACH_ORDER(order, parts) {
        write_prediction(&predicted, parts, order);
        if (predicted.digest == actual.digest) {
            return;
        }
    }
    fail(parts, &actual);
}
