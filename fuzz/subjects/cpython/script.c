/* The table for Python scripts, less what each type's lines.c adds. Elements are made where they
 * are used and never bound to a name, because many defects show only when a list is their sole
 * owner. */
#include "script.h"

#include "command.h"
#include "reproducer/languages.h"
#include "spelling.h"

#include <ctype.h>
#include <string.h>

/* clang-format off */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma): long lines are split */
static const char *const shared_lines[LF_OPS] = {
    [LF_OP_APPEND] = "$list.append($item)",
    [LF_OP_NEW] = "$target = $empty$!fresh=0{; any(map($target.append, [$comprehension]))}",
    [LF_OP_FREE] = "$target = None",
    [LF_OP_INSERT] = "$list.insert($number{$index}, $item)",
    [LF_OP_POP] = "$list.pop($?index{$number{$index}})",
    [LF_OP_GET] = "$list[$number{$index}]",
    [LF_OP_SET] = "$list[$number{$index}] = $item",
    [LF_OP_REMOVE] = "$list.remove($item)",
    [LF_OP_CLEAR] = "$list.clear()",
    [LF_OP_COPY] = "$target = $?converts{$construct{items}}{$copy}",
    [LF_OP_EXTEND] = "$list.extend($?converts{items}{$source})",
    [LF_OP_CONCAT] = "$target = $list + $source",
    [LF_OP_REPEAT] = "$target = $list * $number{$size}",
    [LF_OP_MULTIPLY] = "$list *= $number{$size}",
    [LF_OP_REVERSE] = "$list.reverse()",
    [LF_OP_SLICE] = "$target = $list[$slice]",
    [LF_OP_ASSIGN] = "$list[$slice] = $?converts{$assignable{items}}{$source}",
    [LF_OP_DELETE] = "del $list[$slice]",
    [LF_OP_INDEX] = "$list.index($item$?start|stop{, $number{$?start{$start}{0}}, "
                    "$number{$?stop{$stop}{sys.maxsize}}})",
    [LF_OP_COUNT] = "$?form=comprehension{len([n for n in $list if n is $item or n == $item])}"
                    "{$list.count($item)}",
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
    [LF_OP_NEST] = "for _ in range($count): $list = $of_list{[$list]}",
    [LF_OP_CHURN] = "[$empty for _ in range($count)]",
    [LF_OP_GROW] = "any(map($list.append, [$comprehension]))",
    [LF_OP_ERASE] = "del $list[$number{$index}]",
    [LF_OP_CALL] = "$?uses_result{use($invocation)}{$invocation}",
    [LF_OP_KEEP] = "it = $invocation",
    [LF_OP_USE] = "use(it); it = None",
    [LF_OP_FILL] = "for n in $range: $list.append($?watched_place{watched if n == $watched_n else }$object)",
    [LF_OP_PREPEND] = "$list.appendleft($item)",
    [LF_OP_SHIFT] = "$list.popleft()",
    [LF_OP_ROTATE] = "$list.rotate($number{$index})",
    [LF_OP_EMPTY] = "empty_arguments()$?keeps_a_result{; type(it) is memoryview and it.release()}",
    [LF_OP_JOIN] = "$?claim_kind=outcome{told = }together(thread_$first_thread, thread_$second_thread)",
    [LF_OP_EXPORT] = "$iterator = memoryview($list)",
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

static const lf_phrase shared_phrases[] = {
    {"base", "$?module{$module.}$type_name"},
    {"type", "$?options~subclass{Subclass}{$base}"},
    {"prelude", "$?options~subclass{$subclass}\n$recording"},
    {"subclass", "class Subclass($base): pass"},
    {"construct", "$type($arguments{$it})"},
    {"of_list", "$construct{$it}"},
    {"empty", "$of_list{[]}"},
    {"copy", "$list.copy()"},
    {"view_of", "memoryview($it)"},
    {"assignable", "$it"},
    {"maker", "Item"},
    {"borrows", "$?options~borrowing{$!calls_out{$armed}}"},
    {"item", "$plain_item"},
    {"plain_item", "$?kind=LIST{$item_list}{$?kind=SLOT{$?in_thread{held_$part}{$item_list[$value]}}{$?watched_place{watched}"
             "{$element}}}"},
    {"watched_element", "$?watched_object{$watched_object}{$element_of{$watched_kind}}"},
    {"element", "$element_of{$kind}"},
    /* A literal would be owned by the code object too, so built-in values come from a call. */
    {"element_of", "$?it=PLAIN{$maker($its_value)}$?it=OTHER{Other($its_value)}"
                   "$?it=INT{$int}$?it=FLOAT{$float}$?it=TEXT{$text}"
                   "$?it=INT_TUPLE{($int,)}$?it=FLOAT_TUPLE{($float,)}$?it=TEXT_TUPLE{($text,)}"},
    {"its_value", "$?kind{$value}{$watched_value}"},
    {"int", "int($offset.0 + $its_value)"}, {"float", "float($offset + $its_value)"},
    {"text", "format($offset + $its_value, \"06\")"},
    {"range", "range($!from=0{$from, }$to)"},
    {"comprehension", "$?watched_place{watched if n == $watched_n else }$maker(n$?stride{ * $stride "
                      "% 509}) for n in $range"},
    /* A generator is the last resort: 3.13.0 crashes if it has no memory for a function object. */
    {"fresh_iterator", "$?watched_place{($comprehension)}{map($maker, $range)}"},
    {"fed", "$?hint|armed~iterator{$it($fresh_iterator$?hint{, $hint})}{$fresh_iterator}"},
    /* Actions get no answer to pass on from these callbacks, whose methods work it out later. */
    {"answerless", "$!calls_out{iterator }destroy collection"},
    {"before", "$before_new\n$?form{$definition\n$?warm{$warm_up}{$?tries|claim_kind=no_leak{$chill}}}\n"
               "$?calls_out{$?fault{span = $span; gc.collect()  # empties the free lists}}"},
    {"never_raises", "$cannot_fail$object$?fills_slots{$!lacks_slots{$makes_list}}"},
    {"claim_shape", "$check{ctypes.c_ssize_t.from_address(id($claimed_list) + object.__basicsize__).value >= 0}"},
    {"claim_length", "$check{len($claimed_list) == len(list($claimed_list))}"},
    {"claim_exported", "$check{len($claimed_list) == len(i$claimed_index)}"},

    /* Under `as`, a step is a function, which the harness runs too. */
    {"function_name", "step_$event"},
    {"definition", "def $function_name(a$operands{parameter}):\n    $function_body"},
    {"warm_up", "for _ in range(20): $function_name($sample$operands{sample})"},
    {"chill", "$function_name.__code__ = $function_name.__code__.replace()  # not specialised yet"},
    {"as_statement", "$?target{$target = }$function_name($list$operands{value})"},
    {"operands", "$?source_name{, $?it=parameter{b}$?it=sample{$sample}$?it=value{$source}}"
                 "$?kind{, $?it=parameter{x}$?it=sample{$?holds_values{$maker(1)}{1}}$?it=value{$item}}"
                 "$?first{, $?it=parameter{i}$?it=sample{1}$?it=value{$number{$first}}}"
                 "$?stop{, $?it=parameter{j}$?it=sample{2}$?it=value{$number{$stop}}}"
                 "$?step{, $?it=parameter{k}$?it=sample{1}$?it=value{$number{$step}}}"},
    {"first", "$index$size$start"},
    {"sample", "$construct{$?holds_values{map($maker, range(2))}{range(2)}}"},
    {"statement_lines", "$?line~items{$conversion\n}$?gives_item|gives_number|gives_truth{return }$line"
                        "$?target{\nreturn $target}"},
    /* Each gives `items`, which are those of $input, by way of something else. */
    {"converts", "$!form=statement{$form}"},
    {"input", "$?source_name{$source}{$list}"},
    {"conversion", "$?form=view{items = $view_of{$input}}"
                   "$?form=tuple{items = tuple($input)}"
                   "$?form=loop{items = []\nfor n in $input: items.append(n)}"
                   "$?form=comprehension{items = [n for n in $input]}"
                   "$?form=unpacking{if len($input) == 2: m, n = $input; items = [m, n]\n"
                   "else: [*items] = $input}"
                   "$?form=set{items = map([*$input].__getitem__, sorted(set(range(len($input)))))}"
                   "$?form=keys{items = map([*$input].__getitem__, list(dict(enumerate($input)).keys()))}"
                   "$?form=values{items = dict(enumerate($input)).values()}"
                   "$?form=items{items = [n for _, n in list(dict(enumerate($input)).items())]}"
                   "$?form=pickled{make, given, *state = iter($input).__reduce__()\n"
                   "resumed = make(*given)\n"
                   "for n in filter(None, state): resumed.__setstate__(n)\n"
                   "items = list(resumed)}"},
    {0},
};

/* For a type that holds values. Any others are bytes that nobody put there. */
static const lf_phrase value_phrases[] = {
    {"maker", "$?holds_text{character}{byte}"},
    {"item", "$?stores_item{$?holds_text{$plain_item}{$number{$plain_item}}}{$plain_item}"},
    {"claim_exports", "$*iterators{$it = }it = None; gc.collect()\n"
                      "$check{can_grow($claimed_list, $maker(0))}\n"
                      "with memoryview($claimed_list): $check{not can_grow($claimed_list, $maker(0))}"},
    {"same", "=="},
    {"claim_buffer", "wanted = [*$claimed_list, *map($maker, range(600))]\n"
                     "any(map($claimed_list.append, wanted[-600:]))\n"
                     "$check{list($claimed_list) == wanted}"},
    /* New sequences of every small size take over the blocks that an action has freed. */
    {"note_blocks", "$?in_callback{seen.extend($construct{[$maker(126)] * n} for n in range(1, 600))}"},
    {"claim_untouched", "$check{all(set(each) == set([$maker(126)]) for each in seen)}"},
    {"empty_watched", "del watched[:]"},
    {"claim_alive", "$check{set($claimed_list) <= made}"},
    {"recording", "$?claim_kind=alive{made, plain = set(), $maker\n"
                  "def $maker(number): made.add(plain(number)); return plain(number)}"},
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

enum { MOST_PHRASES = 96 };

static lf_phrase *add_phrases(lf_phrase *to, const lf_phrase *from) {
    for (; from != NULL && from->name != NULL; from++) {
        *to++ = *from;
    }
    return to;
}

/* The first phrase of a name is the one that counts. */
static const lf_phrase *all_phrases(void) {
    static lf_phrase phrases[MOST_PHRASES];
    lf_phrase *end = add_phrases(phrases, tested_spelling.phrases);
    end = add_phrases(end, tested_spelling.holds_values ? value_phrases : NULL);
    add_phrases(end, shared_phrases);
    return phrases;
}

static const char *line_of(lf_op op) {
    return tested_spelling.lines[op] != NULL ? tested_spelling.lines[op] : shared_lines[op];
}

static void set_facts(lf_scope *scope) {
    lf_set(scope, "offset", "%d", BUILTIN_VALUE_OFFSET);
    lf_set(scope, "module", "%s", tested_spelling.module);
    lf_set(scope, "type_name", "%s", tested_spelling.name);
    lf_set_if(scope, "holds_values", tested_spelling.holds_values);
}

/* The step's line, with the function's parameters for its operands. */
static void set_function_body(lf_scope *scope) {
    static const lf_phrase parameters[] = {
        {"list_name", "a"}, {"source_name", "b"}, {"target", "c"}, {"index", "i"},
        {"size", "i"},      {"start", "i"},       {"stop", "j"},   {"step", "k"}};
    /* The interpreter only borrows a variable, but owns the value of an expression. */
    static const lf_phrase plain[] = {{"number", "$it"}, {"item", "$?converts{(x,)[0]}{x}"}, {0}};
    lf_scope inside = {scope, plain};
    for (size_t i = 0; i < sizeof parameters / sizeof *parameters; i++) {
        if (lf_test_holds(scope, parameters[i].name)) {
            lf_set(&inside, parameters[i].name, "%s", parameters[i].text);
        }
    }
    lf_buffer text;
    lf_expand(lf_buffer_open(&text), &inside, "$statement_lines");
    lf_set_from(scope, "function_body", &text);
    lf_scope_free(&inside);
}

static void add_values(lf_scope *scope, const lf_trace *trace, const lf_call *call) {
    set_call_objects(scope, trace, call);
    if (call->is_statement) {
        set_function_body(scope);
    }
}

void write_python(FILE *out, const lf_name *options, const lf_call *call, const char *template) {
    lf_scope language = {.phrases = lf_python_phrases};
    set_facts(&language);
    lf_set_options(&language, options);
    lf_scope scope = {&(lf_scope){&language, all_phrases()},
                      (const lf_phrase[]){{"line", call != NULL ? line_of(call->op) : ""}, {0}}};
    if (call != NULL) {
        lf_set_call_values(&scope, call, &(lf_claim){.list = LF_UNNAMED});
        set_function_body(&scope);
    }
    lf_expand(out, &scope, template);
    lf_scope_free(&scope);
    lf_scope_free(&language);
}

static const char *write_script(FILE *out, const lf_trace *trace, const char *headline) {
    lf_scope facts = {0};
    lf_buffer text;
    write_command(lf_buffer_open(&text));
    lf_set_from(&facts, "command", &text);
    write_support(lf_buffer_open(&text), trace);
    lf_set(&facts, "callable_modules", "%s", tested_spelling.module);
    set_trace_objects(&facts, trace);
    set_facts(&facts);
    const char *lines[LF_OPS];
    for (lf_op op = 0; op < LF_OPS; op++) {
        lines[op] = line_of(op);
    }
    const lf_table table = {lines, all_phrases(), statuses, lf_buffer_text(&text),
                            .add_values = add_values};
    const char *problem = lf_write_python(out, &table, &facts, trace, headline);
    lf_buffer_discard(&text);
    lf_scope_free(&facts);
    return problem;
}

const lf_writer listfuzz_writer = {"py", write_script, .command = confined_command};
