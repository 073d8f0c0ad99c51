/* The adapter for CPython's list. Each op takes the path that the same line of Python would. */
#include "objects.h"

#include "calls.h"

#ifdef Py_GIL_DISABLED
#define COUNT_OFFSET offsetof(PyObject, ob_ref_local)
#else
#define COUNT_OFFSET offsetof(PyObject, ob_refcnt)
#endif

typedef enum method {
    CLEAR,
    COPY,
    COUNT,
    EXTEND,
    INDEX,
    INSERT,
    POP,
    REMOVE,
    REVERSED,
    SORT,
    METHODS
} method;

static PyObject *methods[METHODS];
static PyObject *sort_keywords;

static PyObject *object_in(const void *slot) {
    return *(PyObject *const *)slot;
}

/* Takes the exception that is set. */
static int error_status(void) {
    const struct {
        PyObject *type;
        lf_status status;
    } errors[] = {{PyExc_MemoryError, LF_NO_MEMORY},   {PyExc_OverflowError, LF_NO_MEMORY},
                  {PyExc_SystemError, LF_BAD_CALL},    {PyExc_IndexError, LF_OUT_OF_RANGE},
                  {PyExc_ValueError, LF_BAD_VALUE},    {PyExc_TypeError, LF_UNORDERABLE},
                  {PyExc_RecursionError, LF_TOO_DEEP}, {CALLBACK_ERROR, LF_CALLBACK_FAILED}};
    /* Python code would see a failure with no exception as a SystemError. */
    lf_status status = PyErr_Occurred() ? LF_FAILED : LF_BAD_CALL;
    for (size_t i = 0; i < sizeof errors / sizeof *errors && status == LF_FAILED; i++) {
        status = PyErr_Occurred() == errors[i].type ? errors[i].status : status;
    }
    PyErr_Clear();
    return status;
}

static int status_of(int result) {
    return result < 0 || PyErr_Occurred() ? error_status() : LF_OK;
}

/* These three take over a call's result. */
static int kept(PyObject *result, void *out) {
    *(PyObject **)out = result;
    return status_of(result == NULL ? -1 : 0);
}

static int dropped(PyObject *result) {
    Py_XDECREF(result);
    return status_of(result == NULL ? -1 : 0);
}

static int as_number(PyObject *result, lf_index *number) {
    *number = result != NULL ? PyLong_AsSsize_t(result) : 0;
    return dropped(result);
}

/* Lets go of an operand that was made for the call. */
static int releasing(PyObject *operand, int status) {
    Py_DECREF(operand);
    return status;
}

#define CALL(name, ...)                                                                            \
    PyObject_Vectorcall(methods[name], (PyObject *[]){__VA_ARGS__},                                \
                        sizeof((PyObject *[]){__VA_ARGS__}) / sizeof(PyObject *), NULL)

static int sort_with(void *list, bool keyed, bool descending) {
    PyObject *key = keyed ? new_key_function() : NULL;
    PyObject *arguments[] = {list, keyed ? key : Py_None, descending ? Py_True : Py_False};
    const int status = dropped(PyObject_Vectorcall(methods[SORT], arguments, 1, sort_keywords));
    return keyed ? releasing(key, status) : status;
}

static void set_up(void) {
    ready_object_types();
    start_calls();
}

static void start(void) {
    static const char *const names[METHODS] = {"clear",  "copy", "count",  "extend",       "index",
                                               "insert", "pop",  "remove", "__reversed__", "sort"};
    start_interpreter(set_up);
    for (method name = 0; name < METHODS; name++) {
        methods[name] = required(PyObject_GetAttrString((PyObject *)&PyList_Type, names[name]));
    }
    sort_keywords = required(Py_BuildValue("(NN)", PyUnicode_InternFromString("key"),
                                           PyUnicode_InternFromString("reverse")));

    /* The first call with keywords builds their table. */
    PyObject *list = required(PyList_New(0));
    releasing(list, sort_with(list, false, false));
    collect_garbage();
}

static void retain(const void *slot) {
    Py_INCREF(object_in(slot));
}

static void release(const void *slot) {
    Py_DECREF(object_in(slot));
}

static void *create(size_t element_size) {
    (void)element_size;
    return PyList_New(0);
}

static int create_sized(size_t element_size, lf_index length, void **made) {
    (void)element_size;
    return kept(PyList_New(length), made);
}

static void destroy(void *object) {
    Py_DECREF(object);
}

static void view(void *handle, lf_view *out) {
    const PyListObject *list = handle;
    out->items = list->ob_item;
    out->length = list->ob_base.ob_size;
    out->capacity = list->allocated;
}

static lf_index length(void *list) {
    return PyObject_Size(list);
}

/* The C API checks for a non-list and for a NULL item, but leaves a NULL list undefined. */
static int append(void *list, const void *item) {
    return status_of(PyList_Append(list != NULL ? list : Py_None, object_in(item)));
}

static int reverse(void *list) {
    return status_of(PyList_Reverse(list));
}

static int insert(void *list, lf_index index, const void *item) {
    if (!lf_wants_index_objects()) {
        return status_of(PyList_Insert(list != NULL ? list : Py_None, index, object_in(item)));
    }
    PyObject *number = new_number(index);
    return releasing(number, dropped(CALL(INSERT, list, number, object_in(item))));
}

/* CPython's own resize is private. Assigning a list of blank slots to the end goes through it. */
static int resize(void *list, lf_index size) {
    const lf_index now = PyList_GET_SIZE(list);
    if (size <= now) {
        return size < 0 ? LF_BAD_CALL : status_of(PyList_SetSlice(list, size, now, NULL));
    }
    lf_pause_faults();
    PyObject *empty_slots = PyList_New(size - now);
    lf_resume_faults();
    return empty_slots == NULL
               ? error_status()
               : releasing(empty_slots, status_of(PyList_SetSlice(list, now, now, empty_slots)));
}

static int get(void *list, lf_index index, void *out) {
    PyObject *number = new_number(index);
    return releasing(number, kept(PyObject_GetItem(list, number), out));
}

static int pop(void *list, void *out) {
    return kept(CALL(POP, list), out);
}

static int pop_at(void *list, lf_index index, void *out) {
    PyObject *number = new_number(index);
    return releasing(number, kept(CALL(POP, list, number), out));
}

static int set(void *list, lf_index index, const void *item) {
    PyObject *number = new_number(index);
    return releasing(number, status_of(PyObject_SetItem(list, number, object_in(item))));
}

static int erase(void *list, lf_index index) {
    PyObject *number = new_number(index);
    return releasing(number, status_of(PyObject_DelItem(list, number)));
}

static int clear(void *list) {
    return dropped(CALL(CLEAR, list));
}

static int sort(void *list) {
    return status_of(PyList_Sort(list));
}

static int copy(void *list, void **made) {
    return kept(CALL(COPY, list), made);
}

static int extend(void *list, void *source) {
    return dropped(CALL(EXTEND, list, source));
}

static int concat(void *list, void *source, void **made) {
    return kept(PyNumber_Add(list, source), made);
}

static int repeat(void *list, lf_index times, void **made) {
    PyObject *number = new_number(times);
    return releasing(number, kept(PyNumber_Multiply(list, number), made));
}

static int multiply(void *list, lf_index times) {
    PyObject *number = new_number(times);
    return releasing(number, dropped(PyNumber_InPlaceMultiply(list, number)));
}

static int get_slice(void *list, const lf_slice *slice, void **made) {
    PyObject *subscript = new_slice(slice);
    return releasing(subscript, kept(PyObject_GetItem(list, subscript), made));
}

static int assign(void *list, const lf_slice *slice, void *source) {
    PyObject *subscript = new_slice(slice);
    return releasing(subscript, status_of(PyObject_SetItem(list, subscript, source)));
}

static int delete_slice(void *list, const lf_slice *slice) {
    PyObject *subscript = new_slice(slice);
    return releasing(subscript, status_of(PyObject_DelItem(list, subscript)));
}

static int remove_item(void *list, const void *item) {
    return dropped(CALL(REMOVE, list, object_in(item)));
}

static int index_of(void *list, const void *item, const lf_slice *within, lf_index *found) {
    if (!within->start.given && !within->stop.given) {
        return as_number(CALL(INDEX, list, object_in(item)), found);
    }
    PyObject *first = new_number(within->start.given ? within->start.value : 0);
    PyObject *stop = new_number(within->stop.given ? within->stop.value : PY_SSIZE_T_MAX);
    return releasing(
        first, releasing(stop, as_number(CALL(INDEX, list, object_in(item), first, stop), found)));
}

static int count(void *list, const void *item, lf_index *result) {
    return as_number(CALL(COUNT, list, object_in(item)), result);
}

static int contains(void *list, const void *item, bool *found) {
    const int result = PySequence_Contains(list, object_in(item));
    *found = result > 0;
    return status_of(result);
}

static int compare(void *list, void *other, lf_comparison comparison, bool *result) {
    static const int operators[] = {[LF_EQ] = Py_EQ, [LF_NE] = Py_NE, [LF_LT] = Py_LT,
                                    [LF_LE] = Py_LE, [LF_GT] = Py_GT, [LF_GE] = Py_GE};
    PyObject *answer = PyObject_RichCompare(list, other, operators[comparison]);
    *result = answer == Py_True;
    return dropped(answer);
}

static int repr(void *list) {
    PyObject *text = PyObject_Repr(list);
    if (text != NULL) {
        lf_give_text(PyUnicode_DATA(text), (size_t)PyUnicode_GET_LENGTH(text)); /* it is ASCII */
    }
    return dropped(text);
}

static int feed(void *list) {
    PyObject *feeder = new_feeder();
    return releasing(feeder, extend(list, feeder));
}

static int refill(void *list) {
    PyObject *arguments = new_refill_arguments();
    return releasing(arguments, status_of(PyList_Type.tp_init(list, arguments, NULL)));
}

static int assign_feed(void *list, const lf_slice *slice) {
    PyObject *feeder = new_feeder();
    return releasing(feeder, assign(list, slice, feeder));
}

static int iterate(void *list, bool backward, void **iterator) {
    return kept(backward ? CALL(REVERSED, list) : PyObject_GetIter(list), iterator);
}

static int next(void *iterator, void *out) {
    PyObject *item = PyIter_Next(iterator);
    return item == NULL && !PyErr_Occurred() ? LF_EXHAUSTED : kept(item, out);
}

static int is_list(PyObject *object, void *context) {
    (void)context;
    return PyList_Check(object);
}

static bool holds_list(void *iterator) {
    return Py_TYPE((PyObject *)iterator)->tp_traverse(iterator, is_list, NULL) != 0;
}

/* Only the growth of a full list has kept one rule for long. The rest is bounded, not predicted. */
static lf_index by_growth_rule(const lf_view *before, lf_index size) {
    if (before->length < before->capacity) {
        return LF_NOT_SHOWN;
    }
    return PY_VERSION_HEX < 0x03090000 ? size + size / 8 + (size < 9 ? 3 : 6)
                                       : (size + size / 8 + 6) / 4 * 4;
}

static const lf_rule rules[] = {
    {"get set pop erase", .out_of_range = LF_REFUSED},
    {"insert", .out_of_range = LF_CLAMPED},
    {"delete", .on_failure = LF_MAYBE_DONE},
    {"append insert", .capacity = by_growth_rule},
    {"append insert reverse", .refuses_misuse = true},
    {0},
};

const lf_subject listfuzz_subject = {
    .name = "cpython",
    .version = interpreter_version,
    .start = start,
    .reset = end_program,
    .elements = {.size = sizeof(PyObject *),
                 .make = make_element,
                 .release = release,
                 .retain = retain,
                 .count_offset = COUNT_OFFSET,
                 .mixed = true,
                 .lists = true,
                 .equal_by_value = true},
    .rules = rules,
    .negatives = LF_FROM_END,
    .max_index = PY_SSIZE_T_MAX,
    .survives_no_memory = true,
    .accepts_own_storage = true,
    .amortised = true,
    .stable_sort = true,
    .reentrant = true,
    .create = create,
    .destroy = destroy,
    .append = append,
    .view = view,
    .length = length,
    .create_sized = create_sized,
    .resize = resize,
    .get = get,
    .pop = pop,
    .pop_at = pop_at,
    .set = set,
    .insert = insert,
    .erase = erase,
    .clear = clear,
    .reverse = reverse,
    .sort = sort,
    .copy = copy,
    .extend = extend,
    .concat = concat,
    .repeat = repeat,
    .multiply = multiply,
    .slice = get_slice,
    .assign = assign,
    .delete_slice = delete_slice,
    .remove = remove_item,
    .index = index_of,
    .count = count,
    .contains = contains,
    .compare = compare,
    .repr = repr,
    .sort_with = sort_with,
    .feed = feed,
    .refill = refill,
    .assign_feed = assign_feed,
    .iterate = iterate,
    .next = next,
    .drain = extend,
    .holds_list = holds_list,
    .drop = destroy,
    .collect = collect_garbage,
    .calls = &python_calls,
};
