/* The table for reproducers that need only the core and libc. */
#include "reproducer/languages.h"

static const char header[] = {
#embed "../../../src/listcore.h" suffix(, )
    '\0'};
static const char support[] = {
#embed "support.h" suffix(, )
    '\0'};

/* clang-format off */
static const char *const lines[LF_OPS] = {
    [LF_OP_APPEND] = "lc_list_append($list, $item)",
    [LF_OP_NEW] = "lc_list_new($size, &$made)",
    [LF_OP_RESIZE] = "lc_list_resize($list, $size)",
    [LF_OP_FREE] = "drop(&$target)",
    [LF_OP_INSERT] = "lc_list_insert($list, $index, $item)",
    [LF_OP_POP] = "lc_list_pop($list, $?index{$index}{-1}, &result)",
    [LF_OP_GET] = "lc_list_get($list, $index, &result)",
    [LF_OP_SET] = "lc_list_set($list, $index, $item)",
    [LF_OP_REMOVE] = "lc_list_remove($list, $item)",
    [LF_OP_CLEAR] = "lc_list_clear($list)",
    [LF_OP_COPY] = "lc_list_copy($list, &$made)",
    [LF_OP_EXTEND] = "lc_list_extend($list, $source)",
    [LF_OP_CONCAT] = "lc_list_concat($list, $source, &$made)",
    [LF_OP_REPEAT] = "lc_list_repeat($list, $size, &$made)",
    [LF_OP_MULTIPLY] = "lc_list_repeat_in_place($list, $size)",
    [LF_OP_REVERSE] = "lc_list_reverse($list)",
    [LF_OP_SLICE] = "lc_list_get_slice($list, (lc_slice){$slice}, &$made)",
    [LF_OP_ASSIGN] = "lc_list_assign_slice($list, (lc_slice){$slice}, $source)",
    [LF_OP_DELETE] = "lc_list_delete_slice($list, (lc_slice){$slice})",
    [LF_OP_INDEX] = "lc_list_index($list, $item, $within, &number)",
    [LF_OP_COUNT] = "lc_list_count($list, $item, &number)",
    [LF_OP_CONTAINS] = "lc_list_contains($list, $item, &truth)",
    [LF_OP_COMPARE] = "lc_compare($list, $source, LC_$comparison, &truth)",
    [LF_OP_REPR] = "lc_repr($list, &text)",
    [LF_OP_SORT] = "lc_list_sort($list, (lc_sort_options){$sort_options})",
    [LF_OP_ITERATE] = "lc_list_iterate$?direction=backward{_reversed}($list, &$made)",
    [LF_OP_NEXT] = "lc_next($iterator, &result)",
    [LF_OP_DROP] = "drop(&$iterator)",
    [LF_OP_DRAIN] = "lc_list_extend($list, $iterator)",
    [LF_OP_FEED] = "lc_list_extend($list, item)",
    [LF_OP_ASSIGN_FEED] = "lc_list_assign_slice($list, (lc_slice){$slice}, item)",
    [LF_OP_REFILL] = "(lc_list_clear($list), lc_list_extend($list, item))",
    [LF_OP_COLLECT] = "lc_collect()",
    [LF_OP_NEST] = "nest(&$list, $count)",
    [LF_OP_CHURN] = "churn($count)",
    [LF_OP_GROW] = "grow($list, $fresh, $?stride{$stride}{1})",
    [LF_OP_ERASE] = "lc_list_erase($list, $index)",
};

static const lf_phrase phrases[] = {
    {"how_to_run", "// $compiler -Isrc this.c src/*.c && ./a.out"},
    {"header", "\"listcore.h\""}, {"handle", "lc_object"}, {"ok", "LC_OK"},
    {"bind_iterator", "bind"}, {"drop_iterator", "drop"}, {"collect", "lc_collect();"},
    {"decoy", "decoy"}, {"no_item", "NULL"}, {"unnamed", "inner"},
    {"fail_allocation", "fail_allocation"}, {"bound", "$?index_objects{INDEX_OBJECT}{AT}($it)"},
    /* Its allocator refuses absurd sizes as the harness does, where a sanitizer's would abort. */
    {"begin", "$?short_of_memory|claim_kind=no_leak{lc_set_allocator(&allocator);}"},
    {"locals", "$?it~item{lc_object *item;}\n$?it~decoy{lc_object *decoy;}\n"
               "$?it~result{lc_object *result;}\n"
               "$?it~status{lc_status status;}\n$?it~number{lc_size number;}\n"
               "$?it~text{lc_text text = {0};}"},
    {"operands", "$?watched_place{until_watched = $watched_place;}\n$?kind{item = $new_item;}\n"
                 "$?feeds{item = feeder($fresh, $?line~lc_slice{false}{true}, $?hint{$hint}{0});}\n"
                 "$?has_decoy{decoy = element(0);}"},
    {"new_item", "$?kind=LIST{lc_retain($item_list)}"
                 "{$?kind=SLOT{lc_retain(SLOT($item_list, $value))}"
                 "{$?kind=PLAIN{element($value)}{as_kind($kind, element($value))}}}"},
    {"take_result", "$?fills_slots{$!fresh=0{fill($result_list, $length, $fresh);}}\n"
                    "$?gives_item{lc_release(result);}\n"
                    "$?unnamed_depth{inner = $below{$unnamed_depth};}\n"
                    "$?watched_depth{$!claim_kind=owners{watched = $below{$watched_depth};}}"},
    {"below", "$?it=0{$result_list}{below($result_list, $it)}"},
    {"releases", "$?gives_text{lc_text_free(&text);}\n$?kind|feeds{lc_release(item);}\n"
                 "$?has_decoy{lc_release(decoy);}"},
    {"within", "$?start{$start}{0}, $?stop{$stop}{PTRDIFF_MAX}"},
    {"sort_options", "$?keyed{.key = key_of$?descending{, }}$?descending{.reverse = true}"
                     "$?mode=plain{0}"},
    {"arm", "arm(\"$callback\", $ordinal, $function);"},
    {"disarm", "$?arms{armed = 0;}"},
    {"answer_name", "$?answer=TRUE{YES}{$?answer=FALSE{NO}{$answer}}"},
    {"check_in_callbacks", "checked = $it;"},
    {"visits", "$?code~arm|code~checked{true}"},
    {"check_hold", "check_hold($it);"},
    {"count_owners", "assert($?claimed_list_id=0{(watched ? watched->ob_refcnt : 0)}"
                     "{$claimed_list->ob_refcnt}"
                     " $relation $expected);"},
    {"view", "LIST($claimed_list)"}, {"slot", "SLOT($claimed_list, $claimed_index)"},
    {"claim_shape", "check_shape($view);"},
    {"claim_length", "assert(lc_list_length($claimed_list, "
                     "&number) == LC_OK && number == $view->ob_size);"},
    {"claim_buffer", "assert((size_t)$view->allocated <= malloc_usable_size($view->ob_item) / "
                     "sizeof(void *));"},
    {"claim_size", "assert($view->ob_size $relation $expected);"},
    {"claim_capacity", "assert($view->allocated $relation $expected);"},
    {"claim_blank", "assert($slot == NULL);"},
    {"claim_slot", "assert($slot == watched);"},
    {"claim_alive", "assert($view->ob_size <= $claimed_index || ($slot && $slot->ob_refcnt > 0));"},
    {"claim_copies", "assert(copies($claimed_list, watched) $relation $expected);"},
    {"claim_item", "assert(result == watched);"},
    {"claim_character", "assert(text.length >= $claimed_index && text.data[$claimed_index] == "
                        "$expected);"},
    {"claim_no_leak", "lc_empty_free_list();\nassert(blocks == 0);"},
    {0},
};

static const char *const statuses[] = {
    "LC_OK", "LC_NO_MEMORY", "LC_BAD_CALL", "LC_INDEX_ERROR", "LC_VALUE_ERROR", "LC_TYPE_ERROR",
    "LC_MODIFIED", "LC_TOO_DEEP", "LC_CALLBACK_ERROR", "LC_EXHAUSTED"};
/* clang-format on */

static const char *write_reproducer(FILE *out, const lf_trace *trace, const char *headline) {
    static const lf_table table = {lines, phrases, statuses, support};
    lf_scope facts = {0};
    lf_set(&facts, "compiler", "%s", LF_COMPILER " " LF_SUBJECT_FLAGS);
    const char *problem = lf_write_c(out, &table, &facts, trace, headline);
    lf_scope_free(&facts);
    return problem;
}

const lf_writer listfuzz_writer = {"c", write_reproducer, "listcore.h", header};
