/* The table for a subject that has none of its own: its reproducers call the adapter. */
#include "listfuzz_reproducer.h"
#include "reproducer/languages.h"

static const char headers[] = {
#embed "../include/listfuzz.h" suffix(, )
#embed "../include/listfuzz_reproducer.h" suffix(, )
    '\0'};
static const char support[] = {
#embed "adapter_support.h" suffix(, )
    '\0'};

/* Nothing else in an executable uses the runtime, and a reproducer that it loads must find it. */
[[gnu::used]] static void (*const keep_runtime)(size_t) = lf_begin;

/* clang-format off */
#define LINE_APPEND "$subject.append($list, $item)"
#define LINE_NEW "$?sized{$subject.create_sized($width, $size, &$made)}{new_list($width, &$made)}"
#define LINE_RESIZE "$subject.resize($list, $size)"
#define LINE_FREE "drop(&$target)"
#define LINE_INSERT "$subject.insert($list, $index, $item)"
#define LINE_POP "$subject.$?index{pop_at($list, $index, out)}{$pop_last}"
#define LINE_GET "$subject.get($list, $index, out)"
#define LINE_SET "$subject.set($list, $index, $item)"
#define LINE_REMOVE "$subject.remove($list, $item)"
#define LINE_CLEAR "$subject.clear($list)"
#define LINE_COPY "$subject.copy($list, &$made)"
#define LINE_EXTEND "$subject.extend($list, $source)"
#define LINE_CONCAT "$subject.concat($list, $source, &$made)"
#define LINE_REPEAT "$subject.repeat($list, $size, &$made)"
#define LINE_MULTIPLY "$subject.multiply($list, $size)"
#define LINE_REVERSE "$subject.reverse($list)"
#define LINE_SLICE "$subject.slice($list, &(lf_slice){$slice}, &$made)"
#define LINE_ASSIGN "$subject.assign($list, &(lf_slice){$slice}, $source)"
#define LINE_DELETE "$subject.delete_slice($list, &(lf_slice){$slice})"
#define LINE_INDEX "$subject.index($list, $item, &(lf_slice){$slice}, &number)"
#define LINE_COUNT "$subject.count($list, $item, &number)"
#define LINE_CONTAINS "$subject.contains($list, $item, &truth)"
#define LINE_COMPARE "$subject.compare($list, $source, LF_$comparison, &truth)"
#define LINE_REPR "$subject.repr($list)"
#define LINE_SORT "$subject.$?keyed|descending|lacks_sort{$sort_with}{sort($list)}"
#define LINE_ITERATE "$subject.iterate($list, $?direction=backward{true}{false}, &$made)"
#define LINE_NEXT "$subject.next($iterator, out)"
#define LINE_DROP "drop_iterator(&$iterator)"
#define LINE_DRAIN "$subject.drain($list, $iterator)"
#define LINE_FEED "$subject.feed($list)"
#define LINE_ASSIGN_FEED "$subject.assign_feed($list, &(lf_slice){$slice})"
#define LINE_REFILL "$subject.refill($list)"
#define LINE_COLLECT "$subject.collect()"
#define LINE_NEST "nest($width, &$list, $count)"
#define LINE_CHURN "churn($width, $count)"
#define LINE_GROW "lf_append_batch($list)"
#define LINE_ERASE "$subject.erase($list, $index)"
#define LINE_ERASE_RANGE "$subject.erase_range($list, $index, $size)"
#define LINE_SWAP_REMOVE "$subject.swap_remove($list, $index)"
#define LINE_INSERT_MANY "lf_insert_batch($list, $index)"
#define LINE_RESERVE "$subject.reserve($list, $size)"
#define LINE_TRIM "$subject.trim($list)"
#define LINE_APPEND_OWN "$subject.append($list, lf_slot($list, $index))"
#define LINE_INSERT_OWN "$subject.insert($list, $index, lf_slot($list, $other_index))"
#define LINE_PREPEND "$subject.prepend($list, $item)"
#define LINE_SHIFT "$subject.shift($list, out)"
#define LINE_ROTATE "$subject.rotate($list, $index)"
#define LINE_MOVE "$subject.move($list, $source)"
#define LINE_SPLICE "$subject.splice($list, $source, $index, $other_index, $size)"
#define LINE_SWAP "$subject.swap($list, $source)"
#define LINE_SET_OWN "$subject.set($list, $index, lf_slot($list, $other_index))"
#define LINE_INSERT_MANY_OWN "$subject.insert_many($list, $index, lf_slot($list, $other_index), $size)"
#define LINE_JOIN "together(thread_$first_thread, thread_$second_thread, attempt, $chances)"

/* No adapter has these. */
#define LINE_EXPORT NULL
#define LINE_EMPTY NULL
#define LINE_CALL NULL
#define LINE_KEEP NULL
#define LINE_USE NULL
#define LINE_FILL NULL

/* An op with no LINE_ above is an undeclared name here. */
static const char *lines[LF_OPS] = {
#define OP(constant, ...) LINE_##constant,
#define MODIFIER(...) NULL,
#include "program/ops.def"
};

static const lf_phrase phrases[] = {
    {"how_to_run", "// With SOURCES set to the adapter, the array and the flags that they need:\n"
                   "// " LF_COMPILER " this.c $$SOURCES $$(pkg-config --cflags --libs listfuzz) "
                   "-fno-sanitize=fuzzer"
                   " && ASAN_OPTIONS=allocator_may_return_null=1 ./a.out"},
    {"header", "<listfuzz_reproducer.h>"}, {"subject", "listfuzz_subject"}, {"handle", "void"},
    {"ok", "LF_OK"}, {"bind_iterator", "bind_iterator"}, {"drop_iterator", "drop_iterator"},
    {"decoy", "*(void *const *)decoy"}, {"no_item", "lf_blank()"}, {"bound", "{true, $it}"},
    {"begin", "lf_begin($width);\n$*options{lf_choose_option(\"$it\");\n}"}, {"end", "lf_end();"}, {"collect", "$subject.collect();"},
    {"fail_allocation", "lf_fail_allocation"}, {"unnamed", "lf_tracked($claimed_list_id)"},
    {"locals", "$?it~item{const void *item;}\n$?it~decoy{const void *decoy;}\n"
               "$?it~status{int status;}\n"
               "$?it~out{void *const out = lf_out();}\n$?it~number{lf_index number;}"},
    {"hoisted", "$?kind=SLOT{held[$part] = lf_hold(lf_slot($item_list, $value));}"},
    {"tell", "lf_tell_result(status, $?gives_item{out}{NULL}, $?gives_number{&number}"
             "{$?gives_truth{&(lf_index){truth}}{NULL}});"},
    {"claim_outcome", "$*shared_lists{lf_tell_list(\"$it\", $it);\n}"
                      "lf_assert_outcome((const char *[]){\n    $outcomes\n    NULL});"},
    {"operands", "$?kind=LIST{item = lf_hold(&$item_list);}"
                 "{$?kind=SLOT{item = $?in_thread{held[$part]}{lf_hold(lf_slot($item_list, $value))};}"
                 "{$?kind{item = lf_element(LF_$kind, $value); // #$item_id}}}\n"
                 "$?has_decoy{decoy = lf_element(LF_PLAIN, 0);}\n"
                 "$!fresh=0{lf_make_$?stride{stepping($fresh, $stride)}"
                 "{counting($fresh, $from)}; // from #$first_id}\n"
                 "$?hint{lf_hint_batch($hint);}\n$?index_objects{lf_pass_index_objects();}"},
    {"take_result", "$?makes_list{lf_track($made);}\n"
                    "$?fills_slots{$!fresh=0"
                    "{$!line~new_list{lf_fill_from_batch($result_list, $length);}}}\n"
                    "$?gives_item{$?owned{$?takes_out|retained{lf_release(out);}}}"},
    {"releases", "$?kind{$?owned{$?may_be_taken{lf_release_unless_taken(item, status);}"
                 "{lf_release(item);}}}\n"
                 "$?has_decoy{lf_release(decoy);}\n"
                 "$?hint{lf_release_batch();}{$!fresh=0{lf_release_batch();}}"},
    {"own_op", "lf_call_own_op(\"$op\", $?list_name{$list}{NULL}, (lf_operands){"
               "$?source_name{.source = $source, }"
               ".numbers = {$?first{$first}{0}$?second{, $second}$?third{, $third}"
               "$?fourth{, $fourth}}$?kind{, .elements = $item}$?gives_item{, .out = out}"
               "$?makes_list{, .made = &$made}})"},
    /* A crash may have come from looking at a list, in code of the adapter's. */
    {"looks", "$?has_own_looks{lf_assert_sound($it);}"},
    {"may_be_taken", "$?stores_item{$!misuse{$taken}}"},
    /* As in the harness, a list that is made on first use comes from `create`. */
    {"sized", "$!implied{$has_create_sized}"},
    {"pop_last", "$?has_pop{pop($list, out)}{pop_at($list, $?from_end{-1}{$length - 1}, out)}"},
    {"sort_with", "sort_with($list, $truth_of{$keyed}, $truth_of{$descending})"},
    {"arm", "lf_arm_callback(\"$callback\", $ordinal, $function);"},
    {"disarm", "$?arms|index_objects{lf_disarm();}"},
    {"answer_name", "LF_$?answer=NATURAL{AS_USUAL}{$answer}"},
    {"check_in_callbacks", "lf_check_in_callbacks($it, $truth_of{$sorting});"},
    {"check_hold", "assert(!$it || !$subject.holds_list($it) || lf_owners($claimed_id) > 0);"},
    {"count_owners", "$?races{lf_assert_no_owners();}"
                     "{assert(lf_owners($claimed_id) $relation $expected);}"},
    {"claim_shape", "check_shape(lf_view_of($claimed_list));"},
    {"claim_length", "assert($subject.length($claimed_list) == lf_view_of($claimed_list).length);"},
    {"claim_buffer", "lf_assert_buffer($claimed_list);"},
    {"claim_size", "assert(lf_view_of($claimed_list).length $relation $expected);"},
    {"claim_capacity", "assert(lf_view_of($claimed_list).capacity $relation $expected);"},
    {"claim_blank", "assert(lf_is_object(lf_slot($claimed_list, $claimed_index), 0));"},
    {"claim_slot", "assert(lf_is_object(lf_slot($claimed_list, $claimed_index), $claimed_id));"},
    {"claim_alive", "assert(lf_view_of($claimed_list).length <= $claimed_index ||\n"
                    "       lf_is_live_object(lf_slot($claimed_list, $claimed_index)));"},
    {"claim_copies", "assert(copies($claimed_list, $claimed_id) $relation $expected);"},
    /* An adapter need not name its errors, so where one was due, any will do. */
    {"claim_status", "assert(status $?succeeded{!= LF_OK}{$relation $expected_status});"},
    {"claim_item", "assert(lf_is_object(out, $claimed_id));"},
    {"claim_any_item", "assert(status != LF_OK || lf_is_$?takes_out{live}{any}_object(out));"},
    {"claim_character", "assert(lf_character($claimed_index) == $expected);"},
    {"claim_sound", "lf_assert_sound($claimed_list);"},
    {"claim_no_leak", "assert(lf_end() <= 0$?races{ || attempt == 0});"},
    {0},
};

static const char *const statuses[] = {
    "LF_OK", "LF_NO_MEMORY", "LF_BAD_CALL", "LF_OUT_OF_RANGE", "LF_BAD_VALUE", "LF_UNORDERABLE",
    "LF_MODIFIED", "LF_TOO_DEEP", "LF_CALLBACK_FAILED", "LF_EXHAUSTED"};
/* clang-format on */

static const char *write_reproducer(FILE *out, const lf_trace *trace, const char *headline) {
    static const lf_table table = {lines, phrases, statuses, support, .keeps_ids = true};
    const lf_elements *elements = &listfuzz_subject.elements;
    lf_scope facts = {0};
    lf_set_if(&facts, "owned", elements->release != NULL || elements->counted);
    lf_set_if(&facts, "taken", elements->ownership != LF_COPIES);
    lf_set_if(&facts, "retained", elements->retain != NULL);
    lf_set_if(&facts, "from_end", listfuzz_subject.negatives == LF_FROM_END);
    lf_set_if(&facts, "has_create_sized", listfuzz_subject.create_sized != NULL);
    lf_set_if(&facts, "has_pop", listfuzz_subject.pop != NULL);
    lf_set_if(&facts, "lacks_sort", listfuzz_subject.sort == NULL);
    lf_set_if(&facts, "has_own_looks", listfuzz_subject.walk || listfuzz_subject.invariants);
    for (lf_op op = LF_FIRST_OWN_OP; op < LF_OPS; op++) {
        lines[op] = "$own_op";
    }
    const char *problem = lf_write_c(out, &table, &facts, trace, headline);
    lf_scope_free(&facts);
    return problem;
}

const lf_writer listfuzz_writer = {"c", write_reproducer, "listfuzz_reproducer.h", headers};
