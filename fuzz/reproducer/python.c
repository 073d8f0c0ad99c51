/* The layout of a reproducer in Python, for any type of sequence. */
#include "reproducer/languages.h"

#include <string.h>

/* Python code allocates too, so the allocation that failed in the harness comes later in a script:
 * by up to SPREAD for each one before it and each element made, and MARGIN for the statement. */
enum { SPREAD = 4, MARGIN = 24 };

/* clang-format off */
const lf_phrase lf_python_phrases[] = {
    {"head", "# $headline. Run: $command this.py\n"
             "$?modules{import $commas{$modules}}\n"
             "$?optional_modules{try: import $commas{$optional_modules}\n"
             "except ImportError: raise SystemExit(127)  # cannot tell without it}"},
    {"modules", "$if_used{contextlib gc itertools os random re sys threading time tracemalloc weakref zlib}$callable_modules"},
    {"optional_modules", "$if_used{ctypes _testcapi}"},
    {"if_used", "$*it{$?code~$it|support~$it{$!callable_modules~$it{$it }}}"},
    {"commas", "$*it{$it$?more{, }}"},
    /* A leak loses a block a turn, while caches fill up in the first half of the turns. */
    {"body", "$prelude\n$?races{$all_actions}\n$?claim_kind=steady{outcomes = []}\n"
             "$?calls_out{$?tries{gc.freeze()  # keeps the collections quick}}\n"
             "$?claim_kind=no_leak{sys.getallocatedblocks() or tracemalloc.start()  # with no pymalloc\n"
             "for turn in range(200):\n"
             "    if turn == 100: before = blocks()\n    $attempts\n"
             "assert blocks() - before < 50, \"memory is lost on every turn\"}"
             "{$?claim_kind=constants{for turn in range(200):\n"
             "    if turn == 100: before = constants()\n    $attempts\n"
             "assert before - constants() < 50, \"an owner is lost on every turn\"}{$attempts}}\n"
             "$?claim_kind=steady{assert_steady(outcomes)}"},
    {"attempts", "$?races{for attempt in $?claim_kind=no_leak{range(300)}{for_seconds(4)}:\n"
                 "    $*names{$it = }None\n    $collection_attempts}{$collection_attempts}"},
    {"thread", "def thread_$number_of_thread():\n    $?rebound{global $commas{$rebound}}\n"
               "    $?claim_kind=outcome{told = []\n$calls\nreturn told}{$calls}"},
    {"hoisted", "$?kind=SLOT{held_$part = $item_list[$value]}"},
    {"told", "try: $?gives_item|gives_number|gives_truth{told.append($line)}{$line; told.append(\"ok\")}\n"
             "except Exception: told.append(\"error\")"},
    {"claim_outcome", "assert outcome(told, $*shared_lists{$it=$it$?more{, }}) in [\n    $outcomes\n]"},
    {"collection_attempts", "$?armed~collection{for g in range(1, 16):  # the allocation that starts a collection\n"
                 "    $fault_attempts}{$fault_attempts}"},
    {"fault_attempts", "$?earlier_tries{for j in range($earlier_tries):\n"
                 "    $last_attempts}{$last_attempts}"},
    /* A first call may import, or fill a cache or a free list, so that one has no fault. */
    {"last_attempts", "$?tries{for k in [10**9, *range($tries)]:  "
                      "# the allocation that fails\n"
                      "    $attempt}{$attempt}"},
    /* The queues are emptied inside the loops, as an attempt that is given up leaves actions. */
    {"attempt", "$?armed{$*armed{on_$it = }iter(())  # what the next callbacks do, in turn}\n"
                "$?watched_kind{watched = $watched_element}\n"
                "$?claim_kind=untouched{seen = []}$?claim_kind=steady{result = None}\n"
                "$steps\n$?claimed_at_end{$claim}"},
    {"action", "def $function(answer=None):$?is_short{ $only_line$?calls{$?ending{; }}$ending}"
               "{\n    $?rebound{global $commas{$rebound}}\n    $?claimed{$claim}\n    $calls\n"
               "    $ending}"},
    {"is_short", "$!rebound|claimed|only_line~with|only_line~range{$only_line$!calls{true}}"},
    {"ending", "$?answer=TRUE{return True}$?answer=FALSE{return False}"
               "$?answer=NOT_IMPLEMENTED{return NotImplemented}"
               "$?answer=ERROR{raise ZeroDivisionError}"
               "$?answer=NATURAL{$!calls{return answer}{$!answerless~$callback{return answer}}}"},
    {"arm", "on_$callback = iter($?queued{[*on_$callback] + }"
            "$!idle_calls=0|callback=collection{[idle] * $idle_calls + }[$function])"},
    /* A claim at the end releases everything itself, so the closing frees are left out. */
    {"call", "$?claimed_at_end{$?implied{$?makes_list|has_objects{$step_lines}}{$step_lines}}{$step_lines}"},
    {"step_lines", "$?in_thread{$?claim_kind=outcome{$told}{$own_lines}}{$own_lines}"},
    {"own_lines", "$!races{$actions}\n$arms\n$before\n$?keeps_error{raised = None}\n"
                   "$?fault{$faulted}{$?keeps_error{try:$suite\n"
                   "except Exception as error: raised = error}"
                   "{$?may_raise{with contextlib.suppress(Exception):$suite}{$statement}}}\n"
                   "$?arms~on_collection{on_collection = iter(())}\n"
                   "$?spends_iterator{$iterator = None}\n"
                   "$?claim_kind=untouched{$note_blocks}\n"
                   "$?watched_depth{watched = $result_list\n"
                   "$!watched_depth=0{for _ in range($watched_depth): watched = watched[0]}}\n"
                   "$?unnamed_depth{holder = $result_list\n"
                   "$!unnamed_depth=0{for _ in range($unnamed_depth): holder = holder[0]}}\n"
                   "$?claimed{$claim}$?first_thread{$!claim_kind=outcome{\n$use_items}}"},
    /* A race may leave a freed item anywhere. */
    {"use_items", "[item.__class__ for each in [$commas{$lists}] for item in each or ()]"},
    {"statement", "$?arms~on_collection{collect_soon(g); }"
                  "$?claimed=on_return{$!claim_kind=status{result = }}"
                  "$?claimed=in_callbacks{$?claims_result{result = }}$?form{$as_statement}{$line}"},
    {"suite", "$?nests{\n    }{ }$statement"},
    {"keeps_error", "$?claimed{$?claim_kind=status|claim_kind=steady{true}}"},
    /* What follows was written for the outcome that the harness saw, so the other is skipped. There
     * is no `finally`, because on 3.8 entering one allocates. */
    {"faulted", "try: _testcapi.set_nomemory($?calls_out{*span}{$span}); $statement; "
                "_testcapi.remove_mem_hooks()$?failed{; continue}\n"
                "except Exception$?keeps_error{ as error}: _testcapi.remove_mem_hooks()"
                "$?keeps_error{; raised = error}$?succeeded{; continue}"},
    /* The interpreter needs memory again to tell what went wrong. */
    {"span", "$try, $?failures{$try + $failures}{0}"},
    {"try", "$?event=$last_fault{k}{j}"},
    /* After a callback or a fault, another interpreter may be in another state, where any call can
     * raise. It may also allow less depth. */
    {"may_raise", "$in_thread$!never_raises{$!succeeded{1}{$!in_callback{$after_fault$after_action"
                  "$?walks_items{$after_nesting}}}}"},
    {"names", "$lists$iterators$?keeps_a_result{ it}"},
    {"list", "$list_name"},
    {"source", "$source_name"},
    {"result_list", "$?makes_list{$target}{$list}"},
    {"claimed_list", "$?claimed_name{$claimed_name}{$?claims_result{result}{holder}}"},
    {"claims_result", "$?claim_kind=shape|claim_kind=buffer{$?claimed_list_id=0{$?calls_out{true}}}"},
    {"number", "$?index_objects{Index($it)}{$it}"},
    {"slice", "$?start{$number{$start}}:$?stop{$number{$stop}}$?step{:$number{$step}}"},
    /* An exception would not get out of a callback. */
    {"check", "$?in_callback{if not ($it): os.abort()}{assert $it}"},
    {"claim_size", "$check{len($claimed_list) $relation $expected}"},
    {"same", "is"},
    {"claim_slot", "$check{$claimed_list[$claimed_index] $same watched}"},
    {"claim_copies", "$check{sum(item is watched for item in $claimed_list) == $expected}"},
    /* The debug allocator overwrites the type of a freed object, so this crashes on one. */
    {"claim_alive", "$check{all($?calls_out{part}{item}.__class__ for item in $claimed_list"
                    "$?calls_out{ for part in [item, *gc.get_referents(item)]})}"},
    {"empty_watched", "watched.clear()"},
    {"claim_owners", "$*names{$it = }None; $!watched_kind{$empty_watched; }gc.collect()\n"
                     "assert sys.getrefcount(watched) == 2, "
                     "\"only the name and the argument own it now\""},
    {"note_blocks", "$!fresh=0{$?result_list{seen.extend(addresses($result_list))}}"},
    {"claim_untouched", "$check{not any(map(was_written_when_freed, seen))}"},
    {"claim_steady", "outcomes.append(repr([result, raised$*lists{, $it}]))"},
    {"claim_status", "$check{$?relation=!={not }isinstance(raised, $expected_status)}"},
    {"claim_number", "$check{result == $expected}"},
    {"claim_item", "$check{result $same watched}"},
    {"claim_character", "$check{(result + \"\\0\")[$claimed_index] == chr($expected)}"},
    {0},
};
/* clang-format on */

/* A list that a callback makes has no name, since a mended interpreter may never call back. */
static bool has_name(const lf_trace *trace, lf_id id) {
    const lf_event *origin = lf_origin_of(trace, id);
    return origin != NULL && (origin->depth == 0 || lf_depth_in_result(&origin->call, id) < 0);
}

/* A script keeps the attempts in which each faulted call fails or succeeds as it did here. That
 * fixes the state, unless the call could stop part of the way. Nor can it tell a call that ignored
 * its fault from one that had none. */
static bool depends_on_allocation(const lf_trace *trace) {
    for (size_t i = 0; i < trace->count; i++) {
        const lf_call *call = &trace->events[i].call;
        const bool is_claimed = i == trace->claim.event;
        const bool deletes_slice =
            lf_op_has_role(call->op, LF_ROLE_BOUND) && !lf_op_is(call->op, LF_ADDS | LF_ONLY_READS);
        const bool stops_part_way = (lf_ops[call->op].on_failure != LF_AS_LISTED || deletes_slice ||
                                     (call->left_open && !is_claimed)) &&
                                    !(is_claimed && (lf_op_is(call->op, LF_SORTS) ||
                                                     strcmp(trace->claim.relation, ">=") == 0));
        const bool ignores_fault = is_claimed && trace->claim.kind == LF_CLAIM_STATUS;
        if (call->fault_fired && (lf_has_actions(trace, i) ||
                                  (call->status != LF_OK ? stops_part_way : ignores_fault))) {
            return true;
        }
    }
    return false;
}

/* Returns NULL, or why Python cannot state the claim. */
static const char *fit_claim(const lf_trace *trace, lf_claim *claim) {
    const lf_claim_kind kind = claim->kind;
    /* Python's own frames own objects too, so owners are counted once all is released. */
    if (kind == LF_CLAIM_OWNERS || kind == LF_CLAIM_NO_LEAK) {
        const bool named = kind == LF_CLAIM_OWNERS && has_name(trace, claim->id);
        *claim = (lf_claim){named ? kind : LF_CLAIM_NO_LEAK, trace->count, .list = LF_UNNAMED,
                            .id = named ? claim->id : 0, .value = claim->value};
        return NULL;
    }
    if (kind == LF_CLAIM_NONE || kind == LF_CLAIM_BLANK || kind == LF_CLAIM_UNTOUCHED ||
        kind == LF_CLAIM_CONSTANTS || kind == LF_CLAIM_STEADY || kind == LF_CLAIM_OUTCOME) {
        return NULL;
    }
    if ((kind == LF_CLAIM_SLOT || kind == LF_CLAIM_COPIES || kind == LF_CLAIM_ITEM) &&
        !has_name(trace, claim->id)) {
        return "the item that was expected has no name in Python";
    }
    if (claim->list_id != 0 && claim->list == LF_UNNAMED && !has_name(trace, claim->list_id)) {
        return "the list that failed the check has no name in Python";
    }
    const bool holds_in_any_state = kind == LF_CLAIM_SHAPE || kind == LF_CLAIM_LENGTH ||
                                    kind == LF_CLAIM_BUFFER || kind == LF_CLAIM_SLOT_ALIVE ||
                                    kind == LF_CLAIM_EXPORTED;
    return !holds_in_any_state && depends_on_allocation(trace)
               ? "what was expected depends on which allocation fails, and Python cannot choose it"
               : NULL;
}

/* The last fault has a loop of its own, and the earlier ones share another. */
static void set_tries(lf_scope *scope, const lf_trace *trace) {
    lf_index earlier = 0;
    lf_index last = 0;
    for (size_t i = 0; i < trace->count; i++) {
        const lf_call *call = &trace->events[i].call;
        if (call->fault_fired) {
            earlier = last > earlier ? last : earlier;
            last = SPREAD * ((lf_index)call->fault.ordinal + call->fresh_count) + MARGIN;
            lf_set(scope, "last_fault", "%zu", i);
        }
    }
    lf_set(scope, "earlier_tries", "%.0td", earlier);
    lf_set(scope, "tries", "%.0td", last);
}

/* Shortens a support file for a bug report. It drops blank lines and the annotations of functions,
 * and makes `next(on_NAME, idle)(ANSWER)` just `ANSWER` where that callback is never armed. */
static void shorten(FILE *out, const char *at, const lf_scope *armed) {
    int depth = 0;      /* of round brackets */
    int unwrapped = -1; /* the depth of a closing one to drop */
    for (bool in_heading = false; *at != '\0'; at++) {
        char test[48] = "armed~";
        int length = 0;
        sscanf(at, "next(on_%31[a-z_], idle)(%n", test + strlen(test), &length);
        if (length > 0 && at[length] != ')' && !lf_test_holds(armed, test)) {
            at += length;
            unwrapped = depth++;
        }
        in_heading |= strncmp(at, "def ", strlen("def ")) == 0;
        if (in_heading && depth > 0 && *at == ':') {
            at += strcspn(at, ",=)");
            if (*at == '=') { /* `name: Type = default` becomes `name=default` */
                fputc('=', out);
                at += strlen("= ");
            }
        } else if (in_heading && strncmp(at, " ->", strlen(" ->")) == 0) {
            at = strchr(at, ':');
            in_heading = false;
        }
        depth += (*at == '(') - (*at == ')');
        if (*at == ')' && depth == unwrapped) {
            unwrapped = -1;
        } else if (at[0] != '\n' || at[1] != '\n') {
            fputc(*at, out);
        }
    }
}

const char *lf_write_python(FILE *out, const lf_table *table, const lf_scope *facts,
                            const lf_trace *trace, const char *headline) {
    lf_claim claim = lf_claim_despite_threads(trace);
    const char *problem = fit_claim(trace, &claim);
    if (problem != NULL) {
        return problem;
    }
    lf_scope language = {facts, lf_python_phrases};
    set_tries(&language, trace);
    lf_scope armed = {0};
    lf_set_trace_values(&armed, trace, &claim);
    lf_buffer support;
    shorten(lf_buffer_open(&support), table->support, &armed);
    lf_table shortened = *table;
    shortened.support = lf_buffer_text(&support);
    problem = lf_write_trace(out, &language, &shortened, trace, claim, headline);
    lf_buffer_discard(&support);
    lf_scope_free(&armed);
    lf_scope_free(&language);
    return problem;
}
