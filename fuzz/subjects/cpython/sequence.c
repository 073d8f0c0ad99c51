#include "sequence.h"

#include "run/model/model.h"
#include "run/model/stop.h"
#include "values.h"
#include "variants.h"

/* clang-format off */
typedef enum method {
    APPEND, PREPEND, CLEAR, COPY, COUNT, EXTEND, INDEX, INSERT, POP, SHIFT, REMOVE, REVERSE, ROTATE,
    METHODS
} method;

static const char *const method_names[METHODS] = {
    "append", "appendleft", "clear", "copy", "count", "extend", "index", "insert", "pop", "popleft",
    "remove", "reverse", "rotate"};
/* clang-format on */

static PyObject *methods[METHODS]; /* NULL where the type has none */

#define CALL(name, ...)                                                                            \
    PyObject_Vectorcall(methods[name], (PyObject *[]){__VA_ARGS__},                                \
                        sizeof((PyObject *[]){__VA_ARGS__}) / sizeof(PyObject *), NULL)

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

int status_of(int result) {
    return result < 0 || PyErr_Occurred() ? error_status() : LF_OK;
}

int kept(PyObject *result, void *out) {
    *(PyObject **)out = result;
    return status_of(result == NULL ? -1 : 0);
}

int dropped(PyObject *result) {
    Py_XDECREF(result);
    return status_of(result == NULL ? -1 : 0);
}

int as_number(PyObject *result, lf_index *number) {
    *number = result != NULL ? PyLong_AsSsize_t(result) : 0;
    return dropped(result);
}

int releasing(PyObject *operand, int status) {
    Py_DECREF(operand);
    return status;
}

int as_item(PyObject *result, void *out) {
    return kept(result != NULL && lf_holds_values() ? as_value(result) : result, out);
}

static void set_up(void) {
    ready_object_types();
    find_tested_type();
    start_calls();
    start_variants();
    start_threads();
    for (method name = 0; name < METHODS; name++) {
        methods[name] = PyObject_GetAttrString((PyObject *)tested_type, method_names[name]);
        PyErr_Clear();
    }
}

void start_sequence(void) {
    start_interpreter(set_up);
}

lf_index read_number(PyObject *sequence, const char *name, PyObject **getter) {
    lf_pause_faults();
    if (*getter == NULL) {
        *getter = required(PyObject_GetAttrString((PyObject *)tested_type, name));
    }
    PyObject *value = resumed(required(Py_TYPE(*getter)->tp_descr_get(*getter, sequence, NULL)));
    const lf_index number = value != Py_None ? PyLong_AsSsize_t(value) : PTRDIFF_MAX;
    Py_DECREF(value);
    return number;
}

PyObject **room_for_view(lf_index length) {
    static PyObject *slots[LF_MAX_SLOTS + 1];
    if (length > LF_MAX_SLOTS + 1) {
        lf_give_up("a list is too long for the model");
    }
    return slots;
}

void retain_element(const void *slot) {
    Py_INCREF(object_in(slot));
}

void release_element(const void *slot) {
    Py_DECREF(object_in(slot));
}

void release_object(void *object) {
    Py_DECREF(object);
}

void *sequence_create(size_t element_size) {
    (void)element_size;
    PyObject *made = new_empty_sequence();
    PyErr_Clear();
    return made;
}

int sequence_append(void *list, const void *item) {
    return dropped(CALL(APPEND, list, object_in(item)));
}

int sequence_prepend(void *list, const void *item) {
    return dropped(CALL(PREPEND, list, object_in(item)));
}

PyObject *new_item_to_store(const void *item) {
    PyObject *object = object_in(item);
    return lf_holds_values() && PyLong_CheckExact(object) ? new_number(PyLong_AsSsize_t(object))
                                                          : new_reference(object);
}

int sequence_insert(void *list, lf_index index, const void *item) {
    PyObject *number = new_number(index);
    PyObject *stored = new_item_to_store(item);
    return releasing(stored, releasing(number, dropped(CALL(INSERT, list, number, stored))));
}

int sequence_shift(void *list, void *out) {
    return as_item(CALL(SHIFT, list), out);
}

int sequence_reverse(void *list) {
    return dropped(CALL(REVERSE, list));
}

int sequence_rotate(void *list, lf_index count) {
    PyObject *number = new_number(count);
    return releasing(number, dropped(CALL(ROTATE, list, number)));
}

lf_index sequence_length(void *list) {
    return PyObject_Size(list);
}

int sequence_get(void *list, lf_index index, void *out) {
    PyObject *number = new_number(index);
    return releasing(number, as_item(PyObject_GetItem(list, number), out));
}

int sequence_pop(void *list, void *out) {
    return as_item(CALL(POP, list), out);
}

int sequence_pop_at(void *list, lf_index index, void *out) {
    PyObject *number = new_number(index);
    return releasing(number, as_item(CALL(POP, list, number), out));
}

int sequence_set(void *list, lf_index index, const void *item) {
    PyObject *number = new_number(index);
    PyObject *stored = new_item_to_store(item);
    return releasing(stored, releasing(number, status_of(PyObject_SetItem(list, number, stored))));
}

int sequence_erase(void *list, lf_index index) {
    PyObject *number = new_number(index);
    return releasing(number, status_of(PyObject_DelItem(list, number)));
}

int sequence_clear(void *list) {
    return dropped(CALL(CLEAR, list));
}

int sequence_copy(void *list, void **made) {
    return kept(CALL(COPY, list), made);
}

int sequence_extend(void *list, void *source) {
    return dropped(CALL(EXTEND, list, source));
}

int sequence_concat(void *list, void *source, void **made) {
    return kept(PyNumber_Add(list, source), made);
}

int sequence_repeat(void *list, lf_index times, void **made) {
    PyObject *number = new_number(times);
    return releasing(number, kept(PyNumber_Multiply(list, number), made));
}

int sequence_multiply(void *list, lf_index times) {
    PyObject *number = new_number(times);
    return releasing(number, dropped(PyNumber_InPlaceMultiply(list, number)));
}

int sequence_slice(void *list, const lf_slice *slice, void **made) {
    PyObject *subscript = new_slice(slice);
    return releasing(subscript, kept(PyObject_GetItem(list, subscript), made));
}

int sequence_assign(void *list, const lf_slice *slice, void *source) {
    PyObject *subscript = new_slice(slice);
    return releasing(subscript, status_of(PyObject_SetItem(list, subscript, source)));
}

int sequence_delete(void *list, const lf_slice *slice) {
    PyObject *subscript = new_slice(slice);
    return releasing(subscript, status_of(PyObject_DelItem(list, subscript)));
}

int sequence_remove(void *list, const void *item) {
    return dropped(CALL(REMOVE, list, object_in(item)));
}

int sequence_index(void *list, const void *item, const lf_slice *within, lf_index *found) {
    if (!within->start.given && !within->stop.given) {
        return as_number(CALL(INDEX, list, object_in(item)), found);
    }
    PyObject *first = new_number(within->start.given ? within->start.value : 0);
    PyObject *stop = new_number(within->stop.given ? within->stop.value : PY_SSIZE_T_MAX);
    return releasing(
        first, releasing(stop, as_number(CALL(INDEX, list, object_in(item), first, stop), found)));
}

int sequence_count(void *list, const void *item, lf_index *result) {
    return as_number(CALL(COUNT, list, object_in(item)), result);
}

int sequence_contains(void *list, const void *item, bool *found) {
    const int result = PySequence_Contains(list, object_in(item));
    *found = result > 0;
    return status_of(result);
}

int sequence_compare(void *list, void *other, lf_comparison comparison, bool *result) {
    static const int operators[] = {[LF_EQ] = Py_EQ, [LF_NE] = Py_NE, [LF_LT] = Py_LT,
                                    [LF_LE] = Py_LE, [LF_GT] = Py_GT, [LF_GE] = Py_GE};
    PyObject *answer = PyObject_RichCompare(list, other, operators[comparison]);
    *result = answer == Py_True;
    return dropped(answer);
}

int sequence_feed(void *list) {
    PyObject *feeder = new_feeder();
    return releasing(feeder, sequence_extend(list, feeder));
}

int sequence_refill(void *list) {
    PyObject *arguments = new_refill_arguments();
    return releasing(arguments, status_of(tested_type->tp_init(list, arguments, NULL)));
}

int sequence_assign_feed(void *list, const lf_slice *slice) {
    PyObject *feeder = new_feeder();
    return releasing(feeder, sequence_assign(list, slice, feeder));
}

int sequence_iterate(void *list, bool backward, void **iterator) {
    return kept(
        backward ? PyObject_Vectorcall((PyObject *)&PyReversed_Type, (PyObject *[]){list}, 1, NULL)
                 : PyObject_GetIter(list),
        iterator);
}

/* Nothing says where an iterator stands if it could not make its item. */
int sequence_next(void *iterator, void *out) {
    lf_pause_faults();
    PyObject *item = resumed(PyIter_Next(iterator));
    return item == NULL && !PyErr_Occurred() ? LF_EXHAUSTED : as_item(item, out);
}

static int is_sequence(PyObject *object, void *context) {
    (void)context;
    return PyObject_TypeCheck(object, tested_type);
}

bool sequence_is_held(void *iterator) {
    return Py_TYPE((PyObject *)iterator)->tp_traverse(iterator, is_sequence, NULL) != 0;
}
