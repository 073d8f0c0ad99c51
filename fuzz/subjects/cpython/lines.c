/* The table for Python scripts about `list`. Elements are made where they are used and never bound
 * to a name, because many defects show only when a list is their sole owner. */
#include "command.h"
#include "reproducer/languages.h"
#include "spelling.h"

#include <ctype.h>
#include <string.h>

/* clang-format off */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma): long lines are split */
static const char *const lines[LF_OPS] = {
    /* Only the C API can be given a non-list or NULL, which to ctypes is None. */
    [LF_OP_APPEND] = "$?misuse{$api{Append}($api_list, $api_item)}{$list.append($item)}",
    [LF_OP_NEW] = "$?lacks_slots{new_list($size)}{$target = $fresh_list}",
    [LF_OP_RESIZE] = "$?lacks_slots{new_list($size - len($list))}{$?fresh=0{del $list[$size:]}"
                     "{$list[len($list):] = $fresh_list}}",
    [LF_OP_FREE] = "$target = None",
    [LF_OP_INSERT] = "$?misuse{$api{Insert}($api_list, ctypes.c_ssize_t($index), $api_item)}"
                     "{$list.insert($number{$index}, $item)}",
    [LF_OP_POP] = "$list.pop($?index{$number{$index}})",
    [LF_OP_GET] = "$list[$number{$index}]",
    [LF_OP_SET] = "$list[$number{$index}] = $item",
    [LF_OP_REMOVE] = "$list.remove($item)",
    [LF_OP_CLEAR] = "$list.clear()",
    [LF_OP_COPY] = "$target = $list.copy()",
    [LF_OP_EXTEND] = "$list.extend($source)",
    [LF_OP_CONCAT] = "$target = $list + $source",
    [LF_OP_REPEAT] = "$target = $list * $number{$size}",
    [LF_OP_MULTIPLY] = "$list *= $number{$size}",
    [LF_OP_REVERSE] = "$?misuse{$api{Reverse}($?misuse=null_list{None}{$api_list})}"
                      "{$list.reverse()}",
    [LF_OP_SLICE] = "$target = $list[$slice]",
    [LF_OP_ASSIGN] = "$list[$slice] = $source",
    [LF_OP_DELETE] = "del $list[$slice]",
    [LF_OP_INDEX] = "$list.index($item$?start|stop{, $number{$?start{$start}{0}}, "
                    "$number{$?stop{$stop}{sys.maxsize}}})",
    [LF_OP_COUNT] = "$list.count($item)",
    [LF_OP_CONTAINS] = "$item in $list",
    [LF_OP_COMPARE] = "$list $operator $source",
    [LF_OP_REPR] = "repr($list)",
    [LF_OP_SORT] = "$list.sort($?mode=key{key=key_of}$?mode=reverse{reverse=True}"
                   "$?mode=key_reverse{key=key_of, reverse=True})",
    [LF_OP_ITERATE] = "$iterator = $?direction=backward{reversed}{iter}($list)",
    [LF_OP_NEXT] = "next($iterator)",
    [LF_OP_DROP] = "$iterator = None",
    [LF_OP_DRAIN] = "$list.extend($iterator)",
    [LF_OP_FEED] = "$list.extend($fed{Feeder})",
    [LF_OP_ASSIGN_FEED] = "$list[$slice] = $fed{Feeder}",
    [LF_OP_REFILL] = "$list.__init__($fed{SizedFeeder})",
    [LF_OP_COLLECT] = "gc.collect()",
    [LF_OP_NEST] = "for _ in range($count): $list = [$list]",
    [LF_OP_CHURN] = "[[] for _ in range($count)]",
    [LF_OP_GROW] = "any(map($list.append, [$comprehension]))",
    [LF_OP_ERASE] = "del $list[$number{$index}]",
    [LF_OP_CALL] = "$?uses_result{use($invocation)}{$invocation}",
    [LF_OP_KEEP] = "it = $invocation",
    [LF_OP_USE] = "use(it); it = None",
    [LF_OP_FILL] = "for n in $range: $list.append($?watched_place{watched if n == $watched_n else }$object)",
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

static const lf_phrase phrases[] = {
    {"item", "$?kind=LIST{$item_list}{$?kind=SLOT{$item_list[$value]}{$?watched_place{watched}"
             "{$element}}}"},
    {"watched_element", "$?watched_object{$watched_object}{$element_of{$watched_kind}}"},
    {"element", "$element_of{$kind}"},
    /* A literal would be owned by the code object too, so built-in values come from a call. */
    {"element_of", "$?it=PLAIN{Item($its_value)}$?it=OTHER{Other($its_value)}"
                   "$?it=INT{$int}$?it=FLOAT{$float}$?it=TEXT{$text}"
                   "$?it=INT_TUPLE{($int,)}$?it=FLOAT_TUPLE{($float,)}$?it=TEXT_TUPLE{($text,)}"},
    {"its_value", "$?kind{$value}{$watched_value}"},
    {"int", "int($offset.0 + $its_value)"}, {"float", "float($offset + $its_value)"},
    {"text", "format($offset + $its_value, \"06\")"},
    {"range", "range($!from=0{$from, }$to)"},
    {"comprehension", "$?watched_place{watched if n == $watched_n else }Item(n$?stride{ * $stride "
                      "% 509}) for n in $range"},
    /* Both forms have no spare capacity, as after PyList_New. */
    {"fresh_list", "$?many_fresh{[$comprehension].copy()}{[$*few_fresh{$?it=$watched_n{watched}"
                   "{Item($it)}$?more{, }}]}"},
    /* A generator is the last resort: 3.13.0 crashes if it has no memory for a function object. */
    {"fresh_iterator", "$?watched_place{($comprehension)}{map(Item, $range)}"},
    {"fed", "$?hint|armed~iterator{$it($fresh_iterator$?hint{, $hint})}{$fresh_iterator}"},
    /* Actions get no answer to pass on from these callbacks, whose methods work it out later. */
    {"answerless", "$!calls_out{iterator }destroy"},
    {"api", "ctypes.pythonapi.PyList_$it"},
    {"api_list", "ctypes.py_object($?misuse=null_item{$list}{object()})"},
    {"api_item", "$?misuse=null_item{None}{ctypes.py_object($item)}"},
    /* The call comes down to a PyList_New that fails, which only ctypes can make. */
    {"lacks_slots", "$absurd_size$?fills_slots{$?makes_list{$!succeeded{$fault}}}"},
    {"before", "$?lacks_slots{gc.collect()  # leaves no header to recycle, "
               "as at the start of a program}"
               "$?calls_out{$?fault{span = $try,$!onward{ $try + 1}; gc.collect()  # empties the free lists}}"},
    {"never_raises", "$cannot_fail$object$?fills_slots{$!lacks_slots{$makes_list}}"},
    {"fields", "size, items, allocated = (ctypes.c_ssize_t * 3).from_address($it + "
               "object.__basicsize__)"},
    {"view", "$fields{id($claimed_list)}"},
    {"claim_shape", "$view\n$check{0 <= size <= allocated and (items or not allocated)"
                    "$?sorting{ or (size, items, allocated) == (0, 0, -1)}}"},
    {"claim_length", "$view\n$check{len($claimed_list) == size}"},
    {"claim_capacity", "$view\n$check{allocated $relation $expected}"},
    {"claim_buffer", "$view\n$claimed_list.extend([None] * (allocated - size))\n"
                     "$claimed_list.clear()  # the debug allocator now notices a write past the "
                     "end"},
    /* Python never sees a list with blank slots, so make another as C would. */
    {"claim_blank", "$api{New}.restype = ctypes.c_void_p\n"
                    "blank = $api{New}(ctypes.c_ssize_t($fresh))\n"
                    "$fields{blank}\n$check{not any((ctypes.c_void_p * "
                    "size).from_address(items))}"},
    {0},
};

static const char *const statuses[] = {
    "type(None)", "(MemoryError, OverflowError)", "SystemError", "IndexError", "ValueError",
    "TypeError", "ValueError", "RecursionError", "ZeroDivisionError", "StopIteration"};
/* clang-format on */

/* The interpreter's path is the user's. It is quoted for the shell, and a line break in it must not
 * end the comment that holds it. */
static void write_command(FILE *out) {
    for (const char *const *word = python_command + 1; *word != NULL; word++) {
        const char *quote = strpbrk(*word, " !\"#$&'()*;<>?[\\]`{|}~") != NULL ? "'" : "";
        fprintf(out, "%s%s", word > python_command + 1 ? " " : "", quote);
        for (const char *at = *word; *at != '\0'; at++) {
            fputs(*at == '\''                   ? "'\\''"
                  : iscntrl((unsigned char)*at) ? "?"
                                                : (char[]){*at, 0},
                  out);
        }
        fputs(quote, out);
    }
}

static const char *write_script(FILE *out, const lf_trace *trace, const char *headline) {
    lf_scope facts = {0};
    lf_buffer text;
    write_command(lf_buffer_open(&text));
    lf_set_from(&facts, "command", &text);
    write_support(lf_buffer_open(&text), trace);
    set_trace_objects(&facts, trace);
    const lf_table table = {lines, phrases, statuses, lf_buffer_text(&text),
                            .add_values = set_call_objects};
    lf_set(&facts, "offset", "%d", BUILTIN_VALUE_OFFSET);
    const char *problem = lf_write_python(out, &table, &facts, trace, headline);
    lf_buffer_discard(&text);
    lf_scope_free(&facts);
    return problem;
}

const lf_writer listfuzz_writer = {"py", write_script, .command = confined_command};
