/* The layout of a reproducer in C. A table gives the phrases that are used here and not defined. */
#include "reproducer/languages.h"

#include <string.h>

/* clang-format off */
static const lf_phrase phrases[] = {
    {"names_limits", "true"},
    /* The full stop keeps a backslash from joining the next line to the comment. */
    {"head", "// $headline.\n$how_to_run\n#undef NDEBUG\n#include $header"},
    {"body", "\f\n$?names{static $handle $*names{*$it$?more{, }};\n\f}\n$all_actions\n"
             "int main(void) {\n    $?races{for (uint32_t attempt = 0; attempt < 5000; attempt++) {\n"
             "    $attempt\n}}{$attempt}\n    return 0;\n}"},
    {"attempt", "$block{$begin\n$steps\n$closing}"},
    {"thread", "static void *thread_$number_of_thread(void *unused) {\n    lf_enter_thread($side);\n"
               "    $block{$calls}\n    lf_leave_thread();\n    return unused;\n}\n\f"},
    /* What a failure cut short, so that the program ends clean once the list is mended. */
    {"closing", "$?claim_kind=none{$*live_lists{$looks\n}}"
                "$*live_iterators{$drop_iterator(&$it);\n}$*live_lists{drop(&$it);\n}"
                "$?may_have_cycles{$collect}\n$?claimed_at_end{$claim}{$end}"},
    {"names", "$lists$iterators"},
    {"block", "$locals\n$?it~made{$handle *made;}\n$?it~truth{bool truth;}\n$it"},
    {"action", "static int $function(void) {\n    $block{$?claimed{$claim}\n$calls}\n"
               "    return $answer_name;\n}\n\f"},
    {"call", "$operands\n$arms\n$?claimed=in_callbacks{$check_in_callbacks{$claimed_list}}\n"
             "$?fault{$fail_allocation($fault, $truth_of{$onward});}\n"
             "$?afterwards~status{status = }$line;\n"
             "$?fault{$fail_allocation(0, false);}\n"
             "$?claimed=in_callbacks{$check_in_callbacks{NULL}}\n$disarm\n$afterwards"},
    {"afterwards", "$?in_thread{$?claim_kind=outcome{$tell}}\n$?claimed=on_return{$guarded_claim}\n"
                   "$?settled{$?succeeded{$success}}{$?success{$if_status{==} {\n    $success\n"
                   "}}}\n"
                   "$?spends_iterator{$drop_iterator(&$iterator);}\n$releases\n"
                   "$?claimed=after_releases{$guarded_claim}"},
    {"success", "$?claimed=before_filling{$claim}\n$take_result\n"
                "$?made=made{$?makes_list{bind(&$target, made);}"
                "$?makes_iterator{$bind_iterator(&$iterator, made);}}"},
    /* A mended list may allocate differently, and the claim holds only for the outcome seen. */
    {"guarded_claim", "$?is_guarded{$if_status{$?succeeded{==}{!=}} {\n    $claim\n}}{$claim}"},
    {"is_guarded", "$!cannot_fail|claim_kind=status{$fault}"},
    {"if_status", "if (status $it $ok)"},
    {"made", "$?settled{$?replaces|failed{made}{$target$iterator}}{made}"},
    {"result_list", "$?makes_list{$made}{$list}"},
    {"claimed_list", "$?claimed=before_filling{$result_list}{$?claimed_name{$claimed_name}"
                     "{$unnamed}}"},
    {"list", "$?misuse=list{$decoy}{$?misuse=null_list{NULL}{$list_name}}"},
    {"source", "$?misuse=source{$decoy}{$?misuse=null_source{NULL}{$source_name}}"},
    {"item", "$?misuse=null_item{$no_item}{item}"},
    {"has_decoy", "$?misuse=list|misuse=source{true}"},
    {"slice", "$?start{.start = $bound{$start}$?stop|step{, }}$?stop{.stop = $bound{$stop}"
              "$?step{, }}"
              "$?step{.step = $bound{$step}}$!start|stop|step{0}"},
    {"keyed", "$?mode=key|mode=key_reverse{true}"},
    {"descending", "$?mode=reverse|mode=key_reverse{true}"},
    {"truth_of", "$?it{true}{false}"},
    {"claim_status", "assert(status $relation $expected_status);"},
    {"claim_number", "assert($?gives_truth{truth}{number} == $expected);"},
    /* A list whose only owner is an iterator must be alive while the iterator says that it holds
     * it. A mended iterator may have let go already, so the list's count alone proves nothing. */
    {"claim_owners", "$?only_iterated{$*iterators{$check_hold\n}}{$count_owners}"},
    {"only_iterated", "$!claimed_name|may_have_cycles|claimed_list_id=0{$?relation=>="
                      "{$?expected=1{1}}}"},
    {0},
};
/* clang-format on */

/* The collection that the harness may add after a step is not a step of its own. */
static bool last_step_has_actions(const lf_trace *trace) {
    for (size_t i = trace->count; i-- > 0;) {
        const lf_event *event = &trace->events[i];
        const bool is_added = event->call.implied && lf_op_is(event->call.op, LF_COLLECTS);
        if (event->kind == LF_EVENT_CALL && event->depth == 0 && !is_added) {
            return lf_has_actions(trace, i);
        }
    }
    return false;
}

/* After a callback has acted, an exact count of owners rests on what the broken list held, and may
 * be wrong for a mended one. So check at the end instead: an object with too many owners outlives
 * the program, and a sanitizer sees the use of one with too few. A sort's key, which may have no
 * name, is left to the count of blocks. */
static lf_claim claim_for_c(const lf_table *table, const lf_trace *trace) {
    const lf_claim claim = lf_claim_despite_threads(trace);
    if (lf_races(trace) && claim.kind == LF_CLAIM_OWNERS) {
        return (lf_claim){claim.list_id == 0 ? LF_CLAIM_OWNERS : LF_CLAIM_NO_LEAK, trace->count,
                          .list = LF_UNNAMED};
    }
    const bool named = table->keeps_ids || lf_origin_of(trace, claim.id) != NULL;
    const bool is_unsure = strcmp(claim.relation, "==") == 0 && last_step_has_actions(trace);
    if (claim.kind != LF_CLAIM_OWNERS || (named && !is_unsure)) {
        return claim;
    }
    const bool is_element = named && claim.list_id == 0;
    return (lf_claim){is_element ? LF_CLAIM_OWNERS : LF_CLAIM_NO_LEAK, trace->count,
                      .list = LF_UNNAMED, .id = is_element ? claim.id : 0, .relation = "=="};
}

const char *lf_write_c(FILE *out, const lf_table *table, const lf_scope *facts,
                       const lf_trace *trace, const char *headline) {
    const lf_scope language = {facts, phrases};
    return lf_write_trace(out, &language, table, trace, claim_for_c(table, trace), headline);
}
