#include "sequence.h"

#include "probes.h"
#include "run/model/frame.h"
#include "statements.h"
#include "variants.h"

enum { MOST_OPERANDS = 6 };

/* The step's function, which is never called, and one that warms a function up. Borrowed. */
static PyObject *pattern_of(const lf_call *call) {
    static PyObject *patterns;
    patterns = patterns != NULL ? patterns : required(PyDict_New());
    const struct {
        lf_name options[LF_MAX_OPTION_GROUPS];
        uint8_t facts[6];
    } key = {{lf_running.options[0], lf_running.options[1], lf_running.options[2]},
             {call->op, call->form, call->choice, call->numbers[0].given, call->numbers[1].given,
              call->numbers[2].given}};
    PyObject *bytes = required(PyBytes_FromStringAndSize((const char *)&key, sizeof key));
    PyObject *pattern = PyDict_GetItem(patterns, bytes);
    if (pattern == NULL) {
        pattern = evaluate(call, "$definition\n"
                                 "def warm_up($function_name):\n    $warm_up\n"
                                 "result = $function_name, warm_up\n");
        PyDict_SetItem(patterns, bytes, pattern);
        Py_DECREF(pattern);
    }
    Py_DECREF(bytes);
    return pattern;
}

/* Its code is a new copy, so that no earlier step has a say in how that is specialised. */
static PyObject *new_function(const lf_call *call) {
    static PyObject *replace;
    replace = replace != NULL
                  ? replace
                  : required(PyObject_GetAttrString((PyObject *)&PyCode_Type, "replace"));
    PyObject *pattern = pattern_of(call);
    PyObject *original = PyFunction_GET_CODE(PyTuple_GET_ITEM(pattern, 0));
    PyObject *code = required(PyObject_Vectorcall(replace, &original, 1, NULL));
    PyObject *function = required(PyFunction_New(code, support_globals));
    Py_DECREF(code);
    if (call->is_warm) {
        Py_DECREF(required(PyObject_Vectorcall(PyTuple_GET_ITEM(pattern, 1), &function, 1, NULL)));
    }
    return function;
}

static int take_result(lf_frame *frame, PyObject *result) {
    const lf_op op = frame->call.op;
    return lf_op_is(op, LF_MAKES_LIST)                      ? kept(result, &frame->handle)
           : lf_op_is(op, LF_GIVES_ITEM)                    ? as_item(result, frame->out)
           : lf_op_is(op, LF_GIVES_NUMBER | LF_GIVES_TRUTH) ? as_number(result, &frame->number)
                                                            : dropped(result);
}

/* An error on its way out of a function takes memory too, which is not the sequence's business. So
 * only one allocation fails, and only in a statement that has no other reason to raise and uses no
 * set or dict. */
static bool may_take_fault(const lf_frame *frame) {
    return frame->call.form < LF_AS_SET && frame->refusal == LF_OK && lf_thread.arm_count == 0 &&
           !frame->call.fault.onward && !lf_op_walks_items(frame->call.op) &&
           !lf_may_be_exported(frame);
}

int run_statement(void *list, void *source, const void *item) {
    lf_frame *frame = lf_thread.frame;
    lf_pause_faults();
    PyObject *operands[MOST_OPERANDS] = {list, source};
    size_t count = source != NULL ? 2 : 1;
    const size_t borrowed = count;
    if (frame->holds_item) {
        const lf_op op = frame->call.op;
        const bool may_call_back = lf_op_is(op, LF_STORES_ITEM) && lf_op_can_cause(op, LF_ON_INDEX);
        operands[count++] =
            may_call_back ? new_item_to_store(item) : new_reference(object_in(item));
    }
    for (const lf_bound *number = frame->call.numbers; number < frame->call.numbers + 3; number++) {
        if (number->given) {
            operands[count++] = new_number(number->value);
        }
    }
    PyObject *function = new_function(&frame->call);
    const bool takes_fault = may_take_fault(frame);
    if (takes_fault) {
        lf_resume_faults();
    }
    PyObject *result = PyObject_Vectorcall(function, operands, count, NULL);
    if (takes_fault) {
        lf_pause_faults();
    }
    const int status = take_result(frame, result);
    while (count > borrowed) {
        Py_DECREF(operands[--count]);
    }
    Py_DECREF(function);
    lf_resume_faults();
    return status;
}

void collect_soon(uint32_t ordinal) {
    if (ordinal == 0) {
        disable_collector();
    } else {
        Py_DECREF(required(PyObject_CallFunction(from_support("collect_soon"), "I", ordinal)));
    }
}
