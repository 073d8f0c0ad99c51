#include "reproducer/values.h"

#include <inttypes.h>
#include <string.h>

enum { NEAR_THE_LIMIT = 1 << 20, MODEST_SIZE = 1 << 20, FEW = 5 };

static const char *const comparisons[] = {"EQ", "NE", "LT", "LE", "GT", "GE"};
static const char *const kinds[LF_KIND_COUNT] = {"PLAIN", "OTHER",     "INT",         "FLOAT",
                                                 "TEXT",  "INT_TUPLE", "FLOAT_TUPLE", "TEXT_TUPLE"};

const char *lf_variable(unsigned number) {
    static char letters[LF_LIST_NAMES][2];
    if (number < LF_ITERATOR_NAMES) {
        return lf_roles[LF_ROLE_ITERATOR].words[number];
    }
    number -= LF_ITERATOR_NAMES;
    letters[number][0] = (char)('a' + number);
    return letters[number];
}

lf_index lf_depth_in_result(const lf_call *call, lf_id id) {
    const lf_index count = lf_op_is(call->op, LF_NESTS) ? call->numbers[0].value : 1;
    const lf_index depth = (lf_index)call->made_id - (lf_index)id;
    return id != 0 && depth >= 0 && depth < count ? depth : -1;
}

/* Which of the elements that the call makes has that id, from 1; or 0. */
static lf_index place_among_made(const lf_call *call, lf_id id) {
    const lf_index place = (lf_index)id - (lf_index)call->first_fresh + 1;
    return id == 0                                                 ? 0
           : id == call->item_id && call->item.form < LF_ITEM_LIST ? 1
           : place > 0 && place <= call->fresh_count               ? place
                                                                   : 0;
}

const lf_event *lf_origin_of(const lf_trace *trace, lf_id id) {
    for (const lf_event *event = trace->events; event < trace->events + trace->count; event++) {
        if (place_among_made(&event->call, id) > 0 || lf_depth_in_result(&event->call, id) >= 0) {
            return event;
        }
    }
    return NULL;
}

static void set_list(lf_scope *scope, const char *name, uint8_t list) {
    lf_set(scope, name, "%s", list == LF_UNNAMED ? "" : lf_variable(LF_ITERATOR_NAMES + list));
}

/* C has no literal for the lowest number, and a name says more than 19 digits. */
static void set_number(lf_scope *scope, const char *name, int64_t number) {
    const int64_t offset = number - (number < 0 ? PTRDIFF_MIN : PTRDIFF_MAX);
    if (imaxabs(offset) >= NEAR_THE_LIMIT || !lf_test_holds(scope, "names_limits")) {
        lf_set(scope, name, "%" PRId64, number);
    } else {
        const char *sign = offset == 0 ? "" : offset < 0 ? " - " : " + ";
        lf_set(scope, name, "PTRDIFF_%s%s%.0jd", number < 0 ? "MIN" : "MAX", sign, imaxabs(offset));
    }
}

/* Numbers go by their role's name: $index, $size, $count, $step and $hint. Bounds are $start and
 * $stop, and a second index is $other_index. One that the step leaves out is blank. Those of an
 * adapter's own op go by their places. */
static void set_operands(lf_scope *scope, const lf_call *call) {
    static const char *const places[] = {"first", "second", "third", "fourth"};
    const lf_bound *number = call->numbers;
    const lf_role *roles = lf_ops[call->op].roles;
    for (size_t i = 0; roles[i] != LF_ROLE_END; i++) {
        const lf_role_info *role = &lf_roles[roles[i]];
        const bool is_second = i > 0 && roles[i - 1] == roles[i];
        const char *bound = is_second ? "stop" : "start";
        const char *name = lf_is_own_op(call->op)      ? places[(number - call->numbers) % 4]
                           : roles[i] == LF_ROLE_BOUND ? bound
                           : is_second                 ? "other_index"
                                                       : role->name;
        if (role->syntax == LF_SYNTAX_NUMBER && (number->given || !role->optional)) {
            set_number(scope, name, number->value);
        } else if (role->syntax == LF_SYNTAX_CHOICE) { /* $iterator, $operator, $mode, $direction */
            lf_set(scope, name, "%s",
                   role->words[roles[i] == LF_ROLE_ITERATOR ? call->iterator : call->choice]);
        } else if (role->syntax == LF_SYNTAX_ITEM) {
            const uint8_t form = call->item.form;
            lf_set(scope, "kind", "%s",
                   form < LF_ITEM_LIST    ? kinds[form]
                   : form == LF_ITEM_LIST ? "LIST"
                                          : "SLOT");
            set_list(scope, "item_list", call->item.list);
            set_number(scope, "value", call->item.value);
            set_number(scope, "item_id", call->item_id);
        }
        number += role->syntax == LF_SYNTAX_NUMBER;
    }
    set_list(scope, "list_name", call->list);
    set_list(scope, "source_name", call->source);
    set_list(scope, "target", call->target);
}

void lf_set_call_values(lf_scope *scope, const lf_call *call, const lf_claim *claim) {
    const lf_op op = call->op;
    set_operands(scope, call);
    lf_set(scope, "op", "%s", lf_ops[op].name);
    lf_set_if(scope, "fills_slots", lf_op_is(op, LF_FILLS_SLOTS));
    lf_set_if(scope, "nests", lf_op_is(op, LF_NESTS));
    lf_set_if(scope, "stores_item", lf_op_is(op, LF_STORES_ITEM));
    lf_set_if(scope, "makes_list", lf_op_is(op, LF_MAKES_LIST));
    lf_set_if(scope, "makes_iterator", lf_op_is(op, LF_MAKES_ITERATOR));
    lf_set_if(scope, "spends_iterator", lf_op_is(op, LF_SPENDS_ITERATOR));
    lf_set_if(scope, "cannot_fail", lf_op_is(op, LF_GIVES_UP | LF_COLLECTS | LF_JOINS));
    lf_set_if(scope, "gives_item", lf_op_is(op, LF_GIVES_ITEM));
    lf_set_if(scope, "takes_out", lf_op_is(op, LF_TAKES_OUT));
    lf_set_if(scope, "gives_number", lf_op_is(op, LF_GIVES_NUMBER));
    lf_set_if(scope, "gives_truth", lf_op_is(op, LF_GIVES_TRUTH));
    lf_set_if(scope, "gives_text", lf_op_is(op, LF_GIVES_TEXT));
    lf_set_if(scope, "walks_items", lf_op_walks_items(op));
    lf_set_if(scope, "feeds", lf_op_can_cause(op, LF_ON_ITERATOR));
    lf_set_if(scope, "index_objects", call->index_objects && lf_op_can_cause(op, LF_ON_INDEX));
    lf_set_if(scope, "uses_result", call->uses_result);
    lf_set_if(scope, "has_objects", lf_op_is(op, LF_HAS_OBJECTS));
    lf_set_if(scope, "implied", call->implied);
    lf_set_if(scope, "replaces", call->replaces);
    lf_set_if(scope, "succeeded", call->returned && call->status == LF_OK);
    lf_set_if(scope, "failed", call->returned && call->status != LF_OK);
    lf_set_if(scope, "onward", call->fault.onward);
    lf_set(scope, "fault", "%.0" PRIu32, call->fault_fired ? call->fault.ordinal : 0);
    lf_set(scope, "failures", "%.0" PRIu32, call->fault.onward ? call->failures : 1);
    lf_set(scope, "misuse", "%s",
           call->misuse != LF_UNNAMED ? lf_roles[LF_ROLE_MISUSE].words[call->misuse] : "");
    if (call->is_statement) {
        lf_set(scope, "form", "%s", lf_roles[LF_ROLE_FORM].words[call->form]);
        lf_set_if(scope, "warm", call->is_warm);
    }
    lf_set(scope, "comparison", "%s",
           lf_op_has_role(op, LF_ROLE_COMPARISON) ? comparisons[call->choice] : "");
    set_number(scope, "length", call->length);

    /* The fresh elements have the values n, or n * $stride % 509, for n in [$from, $to). */
    const lf_index size = call->numbers[0].value;
    const lf_index from = (lf_index)lf_fresh_value(call, 0);
    lf_set_if(scope, "absurd_size",
              lf_op_is(op, LF_FILLS_SLOTS) &&
                  (size < 0 || size > call->length + call->fresh_count));
    lf_set_if(scope, "many_fresh", call->fresh_count > FEW);
    set_number(scope, "fresh", call->fresh_count);
    set_number(scope, "first_id", call->first_fresh);
    set_number(scope, "from", from);
    set_number(scope, "to", from + call->fresh_count);
    if (call->value_step != 0) {
        set_number(scope, "stride", lf_fresh_value(call, 1));
    }
    for (lf_index i = 0; i < call->fresh_count && call->fresh_count <= FEW; i++) {
        char digits[LF_DECIMAL_SIZE];
        snprintf(digits, sizeof digits, "%td", from + i);
        lf_set_word(scope, "few_fresh", digits);
    }

    /* Where the call makes the object that the claim is about, and a list that has no name then. */
    const lf_index place = place_among_made(call, claim->id);
    if (place > 0) {
        set_number(scope, "watched_place", place);
        set_number(scope, "watched_n", from + place - 1);
    }
    if (lf_depth_in_result(call, claim->id) >= 0) {
        set_number(scope, "watched_depth", lf_depth_in_result(call, claim->id));
    }
    if (claim->list == LF_UNNAMED && lf_depth_in_result(call, claim->list_id) >= 0) {
        set_number(scope, "unnamed_depth", lf_depth_in_result(call, claim->list_id));
    }
}

static bool may_be_refused_memory(const lf_call *call) {
    const bool hints = lf_op_has_role(call->op, LF_ROLE_HINT);
    const bool sizes =
        hints || lf_op_has_role(call->op, LF_ROLE_SIZE) || lf_op_has_role(call->op, LF_ROLE_TIMES);
    return call->fault_fired || call->status == LF_NO_MEMORY ||
           (sizes && call->numbers[hints].value > MODEST_SIZE / (call->length + 1));
}

void lf_set_options(lf_scope *scope, const lf_name *options) {
    for (size_t group = 0; group < LF_MAX_OPTION_GROUPS; group++) {
        const char *name = lf_name_text(options[group]);
        if (options[group] != 0) {
            lf_set_word(scope, "options", name);
        }
        if (strchr(name, '_') != NULL) {
            lf_set(scope, "variant", "%s", strchr(name, '_') + 1);
        }
    }
}

void lf_set_trace_values(lf_scope *scope, const lf_trace *trace, const lf_claim *claim) {
    lf_set_options(scope, trace->options);
    for (const lf_event *event = trace->events; event < trace->events + trace->count; event++) {
        const lf_call *call = &event->call;
        if (event->kind == LF_EVENT_THREAD) {
            continue;
        }
        if (event->kind != LF_EVENT_CALL) {
            lf_set_word(scope, "armed", lf_callback_name(event->callback));
            continue;
        }
        for (lf_callback callback = 0; callback < LF_CALLBACKS; callback++) {
            if (lf_op_can_cause(call->op, callback)) {
                lf_set_word(scope, "caused", lf_callback_name(callback));
            }
        }
        const bool sorts = lf_op_is(call->op, LF_SORTS);
        if (sorts || lf_op_has_role(call->op, LF_ROLE_COMPARISON)) {
            lf_set_word(scope, "comparisons", comparisons[sorts ? LF_LT : call->choice]);
        }
        for (lf_comparison each = LF_LT; each <= LF_GE && lf_op_is(call->op, LF_CALLS_OUT);
             each++) {
            lf_set_word(scope, "comparisons", comparisons[each]);
        }
        lf_set_if(scope, "sorting", sorts && !call->returned && call->list == claim->list);
        lf_set_if(scope, "short_of_memory", may_be_refused_memory(call));
        lf_set_if(scope, "may_have_cycles",
                  call->item.form == LF_ITEM_LIST || lf_op_is(call->op, LF_NESTS));
    }
    const lf_event *origin = lf_origin_of(trace, claim->id);
    if (origin != NULL && lf_depth_in_result(&origin->call, claim->id) < 0) {
        const lf_call *call = &origin->call;
        const bool is_item = call->item_id == claim->id && call->item.form < LF_ITEM_LIST;
        lf_set(scope, "watched_kind", "%s", kinds[is_item ? call->item.form : LF_PLAIN]);
        set_number(scope, "watched_value", claim->value);
    }
    set_list(scope, "claimed_name", claim->list);
    set_number(scope, "claimed_list_id", claim->list_id);
    set_number(scope, "claimed_index", claim->index);
    set_number(scope, "claimed_id", claim->id);
    set_number(scope, "expected", claim->expected);
    set_number(scope, "width", (int64_t)trace->width);
    lf_set(scope, "relation", "%s", claim->relation);
}
