#include "spelling.h"

#include "command.h"
#include "program/callables.h"
#include "script.h"

#include <inttypes.h>
#include <string.h>

#define VALUE "type(self).value"

/* clang-format off */
const char *const core_templates[LF_CORES] = {
    [LF_CORE_NONE] = "None", [LF_CORE_TRUE] = "True", [LF_CORE_FALSE] = "False",
    [LF_CORE_CLASS] = "object",
    [LF_CORE_ITEM] = "$maker($n)",
    [LF_CORE_BIG] = "2**70 + $n",
    [LF_CORE_NAN] = "float(\"nan\")",
    [LF_CORE_WIDE] = "\"\\U0001f600\\0%d\" % $n",
    [LF_CORE_SURROGATE] = "\"\\ud800%d\" % $n",
    [LF_CORE_LONG] = "str($n) * 1000",
    [LF_CORE_OBJECT] = "$type()",
    [LF_CORE_INT] = "$?type=int{$n}{$type($n)}",
    [LF_CORE_FLOAT] = "$type($n)",
    [LF_CORE_STR] = "$type($n)",
    [LF_CORE_BYTES] = "$type(b\"%d\" % $n)",
    [LF_CORE_BYTEARRAY] = "$type(b\"%d\" % $n)",
    [LF_CORE_TUPLE] = "$type([$n, $n])",
    [LF_CORE_LIST] = "$type([$n, $n])",
    [LF_CORE_DICT] = "$type(a=$n)",
    [LF_CORE_SET] = "$type([$n])",
};

const char *const shape_templates[LF_SHAPES] = {
    [LF_BARE] = "$x",
    [LF_IN_TUPLE] = "($x,)",
    [LF_IN_LIST] = "[$x]",
    [LF_IN_DICT] = "dict(a=$x)",
    [LF_IN_PAIR] = "($x, $y)",
    [LF_IN_LIST_PAIR] = "[$x, $y]",
    [LF_IN_TRIPLE] = "($x, $y, $z)",
    [LF_IN_ENTRY] = "(\"a\", $x)",
    [LF_IN_SLICE] = "slice($x, $y)",
    [LF_IN_VALUES] = "dict(a=$x).values()",
    [LF_IN_ITEMS] = "dict(a=$x).items()",
};
/* clang-format on */

/* ---- Classes ---- */

enum { MOST_CLASSES = 1 << 12 };

/* Those of the trace that is being written, in the order of their first use. */
static lf_operand classes[MOST_CLASSES];
static size_t class_count;
static char maker[16]; /* of its elements */

static size_t place_of_class(const lf_operand *object) {
    size_t place = 0;
    while (place < class_count &&
           (classes[place].form != object->form || classes[place].protocols != object->protocols ||
            classes[place].value != object->value)) {
        place++;
    }
    return place;
}

static void set_type(lf_scope *scope, const lf_operand *object) {
    const size_t place = place_of_class(object);
    if (object->protocols == 0) {
        lf_set(scope, "type", "%s", lf_core_names[object->form]);
    } else {
        lf_set(scope, "type", "Probe%.0zu", place > 0 ? place + 1 : 0);
    }
}

/* The protocol of a line of the class Probe, where the line above has `before`. */
static uint32_t protocol_of_line(const char *line, size_t length, uint32_t before) {
    for (lf_callback callback = 0; callback < LF_CALLBACKS; callback++) {
        char queue[32];
        snprintf(queue, sizeof queue, "(on_%s,", lf_callback_name(callback));
        if (memmem(line, length, queue, strlen(queue)) != NULL) {
            return LF_PROTOCOL(callback);
        }
    }
    return before;
}

static void write_class(FILE *out, const lf_operand *object, const char *line) {
    lf_scope scope = {0};
    set_type(&scope, object);
    lf_set(&scope, "base", "%s", lf_core_names[object->form]);
    lf_expand(out, &scope, "# when: $type\nclass $type$!base=object{($base)}:\n");
    lf_scope_free(&scope);
    uint32_t protocol = 0;
    for (size_t length; *line != '\0'; line += length) {
        length = strcspn(line, "\n") + 1;
        protocol = protocol_of_line(line, length, protocol);
        const char *value = memmem(line, length, VALUE, strlen(VALUE));
        if ((object->protocols & protocol) != 0 && value == NULL) {
            fprintf(out, "%.*s", (int)length, line);
        } else if ((object->protocols & protocol) != 0) {
            const char *rest = value + strlen(VALUE);
            fprintf(out, "%.*s%" PRId64 "%.*s", (int)(value - line), line, object->value,
                    (int)(line + length - rest), rest);
        }
    }
}

static const lf_step *step_with_objects(const lf_trace *trace, const lf_event *event) {
    const lf_call *call = &event->call;
    return event->kind == LF_EVENT_CALL && !call->implied && lf_op_is(call->op, LF_HAS_OBJECTS)
               ? &trace->steps[call->step]
               : NULL;
}

void write_support(FILE *out, const lf_trace *trace) {
    const char *probe = strstr(lf_python_support, "# when: Probe");
    fprintf(out, "%.*s", (int)(probe - lf_python_support), lf_python_support);
    lf_buffer text;
    write_python(lf_buffer_open(&text), trace->options, NULL, "$maker");
    snprintf(maker, sizeof maker, "%s", lf_buffer_text(&text));
    lf_buffer_discard(&text);
    class_count = 0;
    for (size_t i = 0; i < trace->count; i++) {
        const lf_step *step = step_with_objects(trace, &trace->events[i]);
        for (size_t j = 0; step != NULL && lf_ops[step->op].roles[j] != LF_ROLE_END; j++) {
            const lf_operand *object = &step->operands[j];
            if (object->protocols != 0 && place_of_class(object) == class_count &&
                class_count < MOST_CLASSES) {
                classes[class_count++] = *object;
                write_class(out, object, strstr(probe, "class Probe"));
            }
        }
    }
}

/* ---- Expressions ---- */

/* `number` stands for its value. */
static void write_object(FILE *out, const lf_operand *object, const char *number) {
    lf_scope scope = {.phrases = (const lf_phrase[]){
                          {"x", core_templates[object->form]}, {"y", "$x"}, {"z", "$x"}, {0}}};
    if (object->form == LF_CORE_NAMED) {
        lf_set(&scope, "x", "%c", 'a' + object->list);
    } else if (object->form == LF_CORE_WORD) {
        lf_set(&scope, "x", "\"%s\"", lf_name_text((lf_name)object->value));
    }
    set_type(&scope, object);
    lf_set(&scope, "maker", "%s", maker);
    lf_set(&scope, "n", "%s", number);
    lf_expand(out, &scope, shape_templates[object->shape]);
    lf_scope_free(&scope);
}

static void write_with_value(FILE *out, const lf_operand *object, int64_t value) {
    char number[LF_DECIMAL_SIZE];
    snprintf(number, sizeof number, "%" PRId64, value);
    write_object(out, object, number);
}

/* The argument that was made with that id, or NULL. */
static const lf_operand *argument_with_id(const lf_step *step, const lf_call *call, lf_id id) {
    lf_id next = call->first_fresh;
    for (size_t i = 1; i <= lf_count_arguments(step) && call->fresh_count > 0; i++) {
        if (lf_is_made_for_the_call(&step->operands[i]) && next++ == id) {
            return &step->operands[i];
        }
    }
    return NULL;
}

static bool has_receiver(const lf_step *step) {
    return step->operands[1].form == LF_CORE_RESULT &&
           lf_callables[lf_callable_named(step)].owner != 0;
}

/* The part of a method's name that follows its class's: ".append", or ".size.__set__". */
static const char *member_in(const char *name) {
    const char *last = strrchr(name, '.');
    return strcmp(last, ".__set__") == 0 ? memrchr(name, '.', (size_t)(last - name)) : last;
}

static void write_invocation(FILE *out, const lf_step *step, const lf_operand *watched,
                             bool lends) {
    const char *name = lf_name_text((lf_name)step->operands[0].value);
    const char *method = has_receiver(step) ? member_in(name) : NULL;
    /* An instance may pass the lookup of a special method on to something else. */
    const bool is_special = method != NULL && strrchr(name, '.')[1] == '_';
    fprintf(out,
            is_special       ? "type(it)%s(it"
            : method != NULL ? "it%s("
                             : "%s(",
            method != NULL ? method : name);
    const char *separator = is_special ? ", " : "";
    for (int keywords = 0; keywords < 2; keywords++) {
        for (size_t i = 1U + (method != NULL); i <= lf_count_arguments(step); i++) {
            const lf_operand *argument = &step->operands[i];
            if ((argument->keyword != 0) != keywords) {
                continue;
            }
            fprintf(out, "%s%s%s", separator, lf_name_text(argument->keyword), keywords ? "=" : "");
            const bool is_lent = lends && lf_can_be_emptied(argument);
            fputs(is_lent ? "lend(" : "", out);
            if (argument == watched) {
                fputs("watched", out);
            } else if (argument->form == LF_CORE_RESULT) {
                fputs("it", out);
            } else {
                write_with_value(out, argument, argument->value);
            }
            fputs(is_lent ? ")" : "", out);
            separator = ", ";
        }
    }
    fputc(')', out);
}

void set_trace_objects(lf_scope *scope, const lf_trace *trace) {
    for (size_t i = 0; i < trace->count; i++) {
        const lf_step *step = step_with_objects(trace, &trace->events[i]);
        lf_set_if(scope, "calls_out", step != NULL);
        if (step != NULL && lf_calls_out(step) && !has_receiver(step)) {
            lf_set_word(scope, "callable_modules",
                        lf_name_text(lf_callables[lf_callable_named(step)].module));
        }
    }
    const lf_id id = trace->claim.id;
    const lf_event *origin = lf_origin_of(trace, id);
    const lf_step *step = origin != NULL ? step_with_objects(trace, origin) : NULL;
    if (step == NULL) {
        return;
    }
    const lf_call *call = &origin->call;
    const lf_operand *object =
        lf_calls_out(step) ? argument_with_id(step, call, id) : &step->operands[2];
    lf_buffer text;
    write_with_value(lf_buffer_open(&text), object,
                     object->value + (lf_calls_out(step) ? 0 : id - call->first_fresh));
    lf_set_from(scope, "watched_object", &text);
}

void set_call_objects(lf_scope *scope, const lf_trace *trace, const lf_call *call) {
    lf_buffer text;
    if (lf_op_is(call->op, LF_CALLS_OUT)) {
        const lf_step *step = &trace->steps[call->step];
        const bool is_watching = lf_test_holds(scope, "watched_place");
        write_invocation(lf_buffer_open(&text), step,
                         is_watching ? argument_with_id(step, call, trace->claim.id) : NULL,
                         lf_test_holds(scope, "actions~empty_arguments"));
        lf_set_from(scope, "invocation", &text);
    } else if (lf_op_has_role(call->op, LF_ROLE_OBJECT)) {
        const lf_operand *object = &trace->steps[call->step].operands[2];
        if (object->form == LF_CORE_WORD && tested_spelling.holds_values) {
            const char *word = lf_name_text((lf_name)object->value);
            fprintf(lf_buffer_open(&text), "%s(b\"%s\"[n %% %zu])", maker, word, strlen(word));
        } else {
            write_object(lf_buffer_open(&text), object, "n");
        }
        lf_set_from(scope, "object", &text);
    }
}
