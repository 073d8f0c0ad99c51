/* The adapter for CPython's list. What the C API has a function for goes through that. */
#include "sequence.h"
#include "variants.h"

static PyObject *sort_method, *sort_keywords;

static int sort_with(void *list, bool keyed, bool descending) {
    PyObject *key = keyed ? new_key_function() : NULL;
    PyObject *arguments[] = {list, keyed ? key : Py_None, descending ? Py_True : Py_False};
    const int status = dropped(PyObject_Vectorcall(sort_method, arguments, 1, sort_keywords));
    return keyed ? releasing(key, status) : status;
}

static void start(void) {
    start_sequence();
    sort_method = required(PyObject_GetAttrString((PyObject *)&PyList_Type, "sort"));
    sort_keywords = required(Py_BuildValue("(NN)", PyUnicode_InternFromString("key"),
                                           PyUnicode_InternFromString("reverse")));

    /* The first call with keywords builds their table. */
    PyObject *list = required(PyList_New(0));
    releasing(list, sort_with(list, false, false));
    collect_garbage();
}

static void *create(size_t element_size) {
    return has_subclass() ? sequence_create(element_size) : PyList_New(0);
}

/* PyList_New gives no subclass, so one of those takes over what that made. */
static int create_sized(size_t element_size, lf_index length, void **made) {
    (void)element_size;
    PyListObject *plain = (PyListObject *)PyList_New(length);
    if (plain == NULL || !has_subclass()) {
        return kept((PyObject *)plain, made);
    }
    lf_pause_faults();
    PyListObject *list = *made = resumed(required(new_empty_sequence()));
    list->ob_item = plain->ob_item;
    list->allocated = list->ob_base.ob_size = length;
    plain->ob_item = NULL;
    plain->allocated = plain->ob_base.ob_size = 0;
    return dropped((PyObject *)plain);
}

static void view(void *handle, lf_view *out) {
    const PyListObject *list = handle;
    out->items = list->ob_item;
    out->length = list->ob_base.ob_size;
    out->capacity = list->allocated;
}

/* The C API checks for a non-list and for a NULL item, but leaves a NULL list undefined. */
static int append(void *list, const void *item) {
    return status_of(PyList_Append(list != NULL ? list : Py_None, object_in(item)));
}

static int reverse(void *list) {
    return status_of(PyList_Reverse(list));
}

static int insert(void *list, lf_index index, const void *item) {
    return lf_wants_index_objects()
               ? sequence_insert(list, index, item)
               : status_of(PyList_Insert(list != NULL ? list : Py_None, index, object_in(item)));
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
               ? status_of(-1)
               : releasing(empty_slots, status_of(PyList_SetSlice(list, now, now, empty_slots)));
}

static int sort(void *list) {
    return status_of(PyList_Sort(list));
}

static int repr(void *list) {
    PyObject *text = PyObject_Repr(list);
    if (text != NULL) {
        lf_give_text(PyUnicode_DATA(text), (size_t)PyUnicode_GET_LENGTH(text)); /* it is ASCII */
    }
    return dropped(text);
}

/* Only the growth of a full list has kept one rule for long. The rest is bounded, not predicted. */
static lf_index by_growth_rule(const lf_view *before, lf_index size) {
    if (before->length < before->capacity) {
        return LF_NOT_SHOWN;
    }
    return PY_VERSION_HEX < 0x03090000 ? size + size / 8 + (size < 9 ? 3 : 6)
                                       : (size + size / 8 + 6) / 4 * 4;
}

/* What the page "Thread Safety Guarantees" promises, and no more. */
static bool is_atomic(const lf_call *call) {
    const lf_op op = call->op;
    return op == LF_OP_GET || op == LF_OP_CONCAT || op == LF_OP_REPEAT || op == LF_OP_COPY ||
           op == LF_OP_APPEND || op == LF_OP_CLEAR || (op == LF_OP_POP && !call->numbers[0].given);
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
    SEQUENCE_FIELDS(make_element, true),
    ARRAY_FIELDS,
    .nature = &(lf_nature){NATURE_FIELDS(is_atomic)},
    .options = {"holding borrowing", "exact subclass"},
    .rules = rules,
    .stable_sort = true,
    .start = start,
    .create = create,
    .create_sized = create_sized,
    .view = view,
    .append = append,
    .resize = resize,
    .insert = insert,
    .clear = sequence_clear,
    .reverse = reverse,
    .sort = sort,
    .sort_with = sort_with,
    .copy = sequence_copy,
    .index = sequence_index,
    .repr = repr,
    .refill = sequence_refill,
    .assign_feed = sequence_assign_feed,
};
