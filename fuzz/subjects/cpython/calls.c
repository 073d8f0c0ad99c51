#include "probes.h"

#include "calls.h"
#include "catalogue.h"
#include "counters.h"
#include "errors.h"
#include "frames.h"
#include "free_lists.h"
#include "memory.h"
#include "run/features.h"
#include "run/model/heap.h"
#include "scratch.h"
#include "shield.h"
#include "variants.h"

enum {
    MOST_DRAINED = 100,   /* as by `use` in support.py */
    MOST_PRINTED = 10000, /* characters, after which no further item is */
    PROGRAMS_PER_FREEZE = 64
};

static bool is_calling_out;
static int64_t owners_of_constants; /* as the program began */

#define CONSTANTS ((PyObject *const[]){Py_None, Py_True, Py_False, NULL})

static int64_t lost_by_constants(void) {
    int64_t lost = owners_of_constants;
    for (PyObject *const *each = CONSTANTS; *each != NULL; each++) {
        lost -= Py_REFCNT(*each);
    }
    return lost;
}

void start_calls(void) {
    /* Before they were immortal, their end would have come in some later program. */
#if PY_VERSION_HEX < 0x030c0000
    for (PyObject *const *each = CONSTANTS; *each != NULL; each++) {
        (*each)->ob_refcnt += INT32_MAX;
    }
#endif
    start_frames();
    start_free_lists();
    start_shield();
    start_probes();
    list_callables();
    reclaim_counters();
}

static void begin(bool calls_out) {
    static unsigned programs;
    start_tracking(false);
    is_calling_out = calls_out;
    if (calls_out) {
        enter_scratch();
        /* Classes and caches pile up, and each collection would walk them. But what is frozen is
         * never collected, and to do it every time would make a cached cycle look like a leak. */
        if (++programs % PROGRAMS_PER_FREEZE == 0) {
            freeze_objects();
        }
        owners_of_constants -= lost_by_constants();
        bypass_free_lists(true);
    }
    start_tracking(calls_out || lf_holds_values()); /* whose buffers may be objects */
}

void end_program(void) {
    if (lf_heap_balance() != 0) { /* a free-threaded collection walks the whole heap */
        collect_garbage();
    }
    if (is_calling_out) {
        /* The cache of methods keeps the names that were looked up, and thousands of them. */
        if (lf_heap_balance() > 0) {
            PyType_ClearCache();
        }
        bypass_free_lists(false);
        leave_scratch();
    }
    stop_tracking();
}

static bool is_scalar(PyObject *object) {
    return object == Py_None || object == Py_NotImplemented || PyBool_Check(object) ||
           PyLong_CheckExact(object) || PyFloat_CheckExact(object) ||
           PyUnicode_CheckExact(object) || PyBytes_CheckExact(object);
}

static bool is_builtin_container(PyObject *object) {
    return PyList_CheckExact(object) || PyTuple_CheckExact(object) || PyDict_CheckExact(object) ||
           PyAnySet_CheckExact(object);
}

/* Puts the positional arguments first. Returns a tuple of the keywords, or NULL. */
static PyObject *arrange(const lf_step *step, void *const *given, PyObject **arguments,
                         size_t *positional) {
    const lf_operand *operands = step->operands + 1;
    const size_t count = lf_count_arguments(step);
    for (size_t i = 0; i < count; i++) {
        if (operands[i].keyword == 0) {
            arguments[(*positional)++] = given[i];
        }
    }
    if (*positional == count) {
        return NULL;
    }
    lf_pause_faults();
    PyObject *keywords = required(PyTuple_New((Py_ssize_t)(count - *positional)));
    for (size_t i = 0, named = 0; i < count; i++) {
        if (operands[i].keyword != 0) {
            arguments[*positional + named] = given[i];
            PyTuple_SET_ITEM(keywords, (Py_ssize_t)named++,
                             new_reference(string_of(operands[i].keyword)));
        }
    }
    return resumed(keywords);
}

/* Less any addresses, which change from run to run. */
static void add_to_digest(PyObject *text) {
    uint32_t recent = 0; /* the last three characters */
    bool is_in_address = false;
    for (Py_ssize_t i = 0; i < PyUnicode_GET_LENGTH(text); i++) {
        const Py_UCS4 character = PyUnicode_READ_CHAR(text, i);
        recent = (recent << 8 | (uint8_t)character) & 0xffffff;
        is_in_address = is_in_address ? character < 0x80 && isxdigit((int)character)
                                      : recent == (' ' << 16 | '0' << 8 | 'x');
        lf_running.digest =
            is_in_address ? lf_running.digest : lf_mix(lf_running.digest, character);
    }
}

/* Returns the length of the text, or -1 with an exception. */
static Py_ssize_t print(PyObject *object) {
    PyObject *text = PyObject_Repr(object);
    const Py_ssize_t length = text != NULL ? PyUnicode_GET_LENGTH(text) : -1;
    if (text != NULL && lf_running.seeks_strays) {
        add_to_digest(text);
    }
    Py_XDECREF(text);
    return length;
}

/* As in a script: what comes from a free list takes no allocation that could fail. */
static void prepare_for_fault(void) {
    if (lf_thread.frame->call.fault.ordinal != 0) {
        collect_garbage();
    }
}

static int call(const lf_step *step, void *const *given, void *first, void **result,
                lf_reply *reply) {
    const python_callable *callable = &python_callables[lf_callable_named(step)];
    PyObject *arguments[LF_MAX_ARGUMENTS];
    size_t positional = 0;
    PyObject *keywords = arrange(step, given, arguments, &positional);
    prepare_for_fault();
    set_first_list(first);
    raise_shield(callable->function);
    PyObject *made = *result =
        PyObject_Vectorcall(callable->function, arguments, positional, keywords);
    const int status = made != NULL ? LF_OK : take_error(reply);
    lower_shield();
    set_first_list(NULL);
    Py_XDECREF(keywords);
    if (made != NULL) {
        reply->gave_scalar = is_scalar(made);
        if (reply->gave_scalar && lf_running.seeks_strays) {
            lf_pause_faults();
            print(made);
            PyErr_Clear(); /* an int may be too long for that */
            lf_resume_faults();
        }
        reply->gave_builtin = reply->gave_scalar || is_builtin_container(made);
        reply->result_class = reply->gave_builtin ? 0 : class_of_object(made);
    }
    return status;
}

/* Returns a list, or NULL with an exception. */
static PyObject *drain(PyObject *iterable) {
    lf_pause_faults();
    PyObject *items = resumed(required(PyList_New(0)));
    PyObject *iterator = Py_TYPE(iterable)->tp_iter != NULL ? PyObject_GetIter(iterable) : NULL;
    for (PyObject *item; iterator != NULL && PyList_GET_SIZE(items) < MOST_DRAINED &&
                         (item = PyIter_Next(iterator)) != NULL;) {
        lf_pause_faults();
        PyList_Append(items, item);
        lf_resume_faults();
        Py_DECREF(item);
    }
    Py_XDECREF(iterator);
    if (PyErr_Occurred()) {
        Py_CLEAR(items);
    }
    return items;
}

/* Each item may hold the whole of a list many times over, and that would look like a hang. */
static bool print_some(PyObject *items) {
    Py_ssize_t length = 0;
    for (Py_ssize_t i = 0, total = 0;
         i < PyList_GET_SIZE(items) && total < MOST_PRINTED && length >= 0; i++) {
        total += length = print(PyList_GET_ITEM(items, i));
    }
    return length >= 0;
}

/* No fault hits the printing of built-in containers or of our own objects, which is no code of the
 * callee's. */
static int use(void *result, void *first, lf_reply *reply) {
    const bool is_builtin = is_scalar(result) || is_builtin_container(result) || is_operand(result);
    set_first_list(first);
    raise_shield(NULL);
    PyObject *items = is_builtin ? NULL : drain(result);
    lf_pause_faults();
    items = is_builtin ? drain(result) : items;
    bool went_well = items != NULL && (is_builtin ? print(result) >= 0 : print_some(items));
    lf_resume_faults();
    went_well = went_well && (is_builtin || print(result) >= 0);
    const int status = went_well ? LF_OK : take_error(reply);
    Py_XDECREF(items);
    Py_DECREF((PyObject *)result);
    lower_shield();
    set_first_list(NULL);
    return status;
}

static bool is_list(void *object) {
    return tested_type == &PyList_Type && PyList_Check((PyObject *)object);
}

static void empty(void *container) {
    if (PyDict_Check((PyObject *)container)) {
        PyDict_Clear(container);
    } else {
        PyList_SetSlice(container, 0, PY_SSIZE_T_MAX, NULL);
    }
}

static void release_view(void *object) {
    if (PyMemoryView_Check((PyObject *)object)) {
        Py_XDECREF(PyObject_CallMethod(object, "release", NULL));
        PyErr_Clear();
    }
}

static bool is_instance(void *object, lf_callable_id class) {
    return PyObject_TypeCheck((PyObject *)object, (PyTypeObject *)python_callables[class].function);
}

const lf_calls python_calls = {
    .import = import_named,
    .begin = begin,
    .make = make_object,
    .call = call,
    .use = use,
    .is_list = is_list,
    .empty = empty,
    .release_view = release_view,
    .class_of = class_of_object,
    .is_instance = is_instance,
    .may_fail = may_fail,
    .is_sound = is_sound,
    .check_freed = check_freed,
    .lost_by_constants = lost_by_constants,
    .has_survivors = has_survivors,
    .is_cached = is_cached,
    .find_culprit = find_culprit,
};
