/* Times each operation of the core beside CPython's, through its C API. Build it with optimisation
 * and no sanitizer. Exits with 1 if the core takes more than twice as long anywhere.
 *
 * An operation that changes the list is timed together with the one that undoes it, or on a copy.
 * Where the C API has no function, the method is called through a descriptor looked up once. */
#include <Python.h>

#include "../../src/listcore.h"

#include <time.h>

enum { SAMPLES = 5, SAMPLE_NANOSECONDS = 3000000 };

static const double worst_allowed = 2.0;

/* ---- An element to match Python's int ---- */

typedef struct {
    lc_object object;
    long value;
} integer;

static void destroy_integer(lc_object *self) {
    free(self);
}

static lc_status compare_integers(lc_object *self, lc_object *other, lc_comparison comparison,
                                  lc_answer *answer) {
    /* Bit 0 is set if the comparison holds for less, bit 1 for equal, bit 2 for greater. */
    static const unsigned holds[] = {[LC_LT] = 1, [LC_LE] = 3, [LC_EQ] = 2,
                                     [LC_NE] = 5, [LC_GE] = 6, [LC_GT] = 4};
    if (other->ob_type != self->ob_type) {
        *answer = LC_NOT_IMPLEMENTED;
        return LC_OK;
    }
    long left = ((integer *)self)->value;
    long right = ((integer *)other)->value;
    *answer = holds[comparison] >> ((left >= right) + (left > right)) & 1 ? LC_TRUE : LC_FALSE;
    return LC_OK;
}

static lc_status repr_integer(lc_object *self, lc_text *text) {
    char digits[24];
    snprintf(digits, sizeof digits, "%ld", ((integer *)self)->value);
    return lc_text_append(text, digits);
}

static void require(bool succeeded) {
    if (!succeeded) {
        fputs("core_ops: an operation failed\n", stderr);
        exit(2);
    }
}

static lc_object *new_integer(long value) {
    static const lc_type type = {
        .destroy = destroy_integer, .compare = compare_integers, .repr = repr_integer};
    integer *made = malloc(sizeof *made);
    require(made != NULL);
    *made = (integer){{1, &type}, value};
    return &made->object;
}

static lc_status identity_key(lc_object *item, void *context, lc_object **key) {
    (void)context;
    *key = lc_retain(item);
    return LC_OK;
}

static PyObject *python_identity(PyObject *self, PyObject *item) {
    (void)self;
    return Py_NewRef(item);
}

/* ---- The operands, the same on both sides ---- */

static lc_size size;

static struct {
    lc_object *list;   /* random values */
    lc_object *twin;   /* equal values in other objects */
    lc_object *sorted; /* the list's items in order */
    lc_object *half;   /* as many items as list[::2] */
    lc_object *item;   /* larger than any in the list */
} ours;

static struct {
    PyObject *list, *twin, *sorted, *half, *item;
    PyObject *pop, *remove, *reversed, *count, *index, *sort, *extend, *clear;
    PyObject *every_other, *key, *key_name;
} theirs;

static const lc_slice every_other = {.step = {.kind = LC_BOUND_VALUE, .value = 2}};

static void ok(lc_status status) {
    require(status == LC_OK);
}

static void drop(PyObject *object) {
    require(object != NULL);
    Py_DECREF(object);
}

static void call(PyObject *method, PyObject *list, PyObject *argument) {
    PyObject *arguments[] = {list, argument};
    drop(PyObject_Vectorcall(method, arguments, argument != NULL ? 2 : 1, NULL));
}

static lc_slice between(lc_size start, lc_size stop) {
    return (lc_slice){.start = {.kind = LC_BOUND_VALUE, .value = start},
                      .stop = {.kind = LC_BOUND_VALUE, .value = stop}};
}

static void make_lists(lc_object **our_list, PyObject **their_list) {
    uint64_t random = 1;
    ok(lc_list_new(size, our_list));
    *their_list = PyList_New(size);
    for (lc_size i = 0; i < size; i++) {
        random = random * 6364136223846793005U + 1442695040888963407U;
        /* Above Python's shared small ints, and within one of its 30-bit digits. */
        long value = 1000 + (long)(random >> 35);
        ((lc_list *)*our_list)->ob_item[i] = new_integer(value);
        PyList_SET_ITEM(*their_list, i, PyLong_FromLong(value));
    }
}

static void make_operands(void) {
    make_lists(&ours.list, &theirs.list);
    make_lists(&ours.twin, &theirs.twin);
    ok(lc_list_copy(ours.list, &ours.sorted));
    ok(lc_list_sort(ours.sorted, (lc_sort_options){0}));
    ok(lc_list_get_slice(ours.list, every_other, &ours.half));
    theirs.sorted = PyList_GetSlice(theirs.list, 0, size);
    require(PyList_Sort(theirs.sorted) == 0);
    theirs.half = PyObject_GetItem(theirs.list, theirs.every_other);
}

static void drop_operands(void) {
    lc_release(ours.list);
    lc_release(ours.twin);
    lc_release(ours.sorted);
    lc_release(ours.half);
    drop(theirs.list);
    drop(theirs.twin);
    drop(theirs.sorted);
    drop(theirs.half);
}

static void start_python(void) {
    static PyMethodDef identity = {"identity", python_identity, METH_O, NULL};
    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    config.site_import = 0;
    require(!PyStatus_Exception(Py_InitializeFromConfig(&config)));
    PyConfig_Clear(&config);
    PyObject *type = (PyObject *)&PyList_Type;
    theirs.pop = PyObject_GetAttrString(type, "pop");
    theirs.remove = PyObject_GetAttrString(type, "remove");
    theirs.reversed = PyObject_GetAttrString(type, "__reversed__");
    theirs.count = PyObject_GetAttrString(type, "count");
    theirs.index = PyObject_GetAttrString(type, "index");
    theirs.sort = PyObject_GetAttrString(type, "sort");
    theirs.extend = PyObject_GetAttrString(type, "extend");
    theirs.clear = PyObject_GetAttrString(type, "clear");
    theirs.every_other = PySlice_New(NULL, NULL, PyLong_FromLong(2));
    theirs.key = PyCFunction_New(&identity, NULL);
    theirs.key_name = Py_BuildValue("(s)", "key");
}

/* ---- The operations ---- */

static lc_object *our_copy(void) {
    lc_object *copy;
    ok(lc_list_copy(ours.list, &copy));
    return copy;
}

static PyObject *their_copy(void) {
    return PyList_GetSlice(theirs.list, 0, size);
}

static void our_drain(lc_object *iterator) {
    for (lc_object *item; lc_next(iterator, &item) == LC_OK;) {
        lc_release(item);
    }
    lc_release(iterator);
}

static void their_drain(PyObject *iterator) {
    for (PyObject *item; (item = PyIter_Next(iterator)) != NULL;) {
        Py_DECREF(item);
    }
    drop(iterator);
}

static void our_new(void) {
    lc_object *list;
    ok(lc_list_new(size, &list));
    lc_release(list);
}

static void their_new(void) {
    drop(PyList_New(size));
}

static void our_append(void) {
    lc_object *list;
    ok(lc_list_new(0, &list));
    for (lc_size i = 0; i < size; i++) {
        ok(lc_list_append(list, ours.item));
    }
    lc_release(list);
}

static void their_append(void) {
    PyObject *list = PyList_New(0);
    for (lc_size i = 0; i < size; i++) {
        require(PyList_Append(list, theirs.item) == 0);
    }
    drop(list);
}

static void our_get(void) {
    lc_object *item;
    ok(lc_list_get(ours.list, size / 2, &item));
    lc_release(item);
}

static void their_get(void) {
    drop(PySequence_GetItem(theirs.list, size / 2));
}

static void our_set(void) {
    ok(lc_list_set(ours.half, 1, ours.item));
}

static void their_set(void) {
    require(PyList_SetItem(theirs.half, 1, Py_NewRef(theirs.item)) == 0);
}

static void our_pop(void) {
    lc_object *item;
    ok(lc_list_append(ours.list, ours.item));
    ok(lc_list_pop(ours.list, -1, &item));
    lc_release(item);
}

static void their_pop(void) {
    require(PyList_Append(theirs.list, theirs.item) == 0);
    call(theirs.pop, theirs.list, NULL);
}

static void our_insert(void) {
    ok(lc_list_insert(ours.list, 0, ours.item));
    ok(lc_list_erase(ours.list, 0));
}

static void their_insert(void) {
    require(PyList_Insert(theirs.list, 0, theirs.item) == 0);
    require(PySequence_DelItem(theirs.list, 0) == 0);
}

static void our_remove(void) {
    ok(lc_list_append(ours.list, ours.item));
    ok(lc_list_remove(ours.list, ours.item));
}

static void their_remove(void) {
    require(PyList_Append(theirs.list, theirs.item) == 0);
    call(theirs.remove, theirs.list, theirs.item);
}

static void our_index(void) {
    lc_size index;
    ok(lc_list_append(ours.list, ours.item));
    ok(lc_list_index(ours.list, ours.item, 0, LC_SIZE_MAX, &index));
    ok(lc_list_erase(ours.list, size));
}

static void their_index(void) {
    require(PyList_Append(theirs.list, theirs.item) == 0);
    call(theirs.index, theirs.list, theirs.item);
    require(PySequence_DelItem(theirs.list, size) == 0);
}

static void our_count(void) {
    lc_size count;
    ok(lc_list_count(ours.list, ours.item, &count));
}

static void their_count(void) {
    call(theirs.count, theirs.list, theirs.item);
}

static void our_contains(void) {
    bool found;
    ok(lc_list_contains(ours.list, ours.item, &found));
}

static void their_contains(void) {
    require(PySequence_Contains(theirs.list, theirs.item) == 0);
}

static void our_equal(void) {
    bool result;
    ok(lc_compare(ours.list, ours.twin, LC_EQ, &result));
}

static void their_equal(void) {
    require(PyObject_RichCompareBool(theirs.list, theirs.twin, Py_EQ) == 1);
}

static void our_less(void) {
    bool result;
    ok(lc_compare(ours.list, ours.twin, LC_LT, &result));
}

static void their_less(void) {
    require(PyObject_RichCompareBool(theirs.list, theirs.twin, Py_LT) == 0);
}

static void our_repr(void) {
    lc_text text = {0};
    ok(lc_repr(ours.list, &text));
    lc_text_free(&text);
}

static void their_repr(void) {
    drop(PyObject_Repr(theirs.list));
}

static void our_reverse(void) {
    ok(lc_list_reverse(ours.twin));
    ok(lc_list_reverse(ours.twin));
}

static void their_reverse(void) {
    require(PyList_Reverse(theirs.twin) == 0);
    require(PyList_Reverse(theirs.twin) == 0);
}

static void our_copy_only(void) {
    lc_release(our_copy());
}

static void their_copy_only(void) {
    drop(their_copy());
}

static void our_clear(void) {
    lc_object *copy = our_copy();
    ok(lc_list_clear(copy));
    lc_release(copy);
}

static void their_clear(void) {
    PyObject *copy = their_copy();
    call(theirs.clear, copy, NULL);
    drop(copy);
}

static void our_resize(void) {
    lc_object *copy = our_copy();
    ok(lc_list_resize(copy, size / 2));
    lc_release(copy);
}

static void their_resize(void) {
    PyObject *copy = their_copy();
    require(PyList_SetSlice(copy, size / 2, size, NULL) == 0);
    drop(copy);
}

static void our_extend(void) {
    lc_object *copy = our_copy();
    ok(lc_list_extend(copy, ours.list));
    lc_release(copy);
}

static void their_extend(void) {
    PyObject *copy = their_copy();
    call(theirs.extend, copy, theirs.list);
    drop(copy);
}

static void our_extend_iterator(void) {
    lc_object *copy = our_copy();
    lc_object *iterator;
    ok(lc_list_iterate(ours.list, &iterator));
    ok(lc_list_extend(copy, iterator));
    lc_release(iterator);
    lc_release(copy);
}

static void their_extend_iterator(void) {
    PyObject *copy = their_copy();
    PyObject *iterator = PyObject_GetIter(theirs.list);
    call(theirs.extend, copy, iterator);
    drop(iterator);
    drop(copy);
}

static void our_concat(void) {
    lc_object *result;
    ok(lc_list_concat(ours.list, ours.twin, &result));
    lc_release(result);
}

static void their_concat(void) {
    drop(PySequence_Concat(theirs.list, theirs.twin));
}

static void our_repeat(void) {
    lc_object *result;
    ok(lc_list_repeat(ours.list, 3, &result));
    lc_release(result);
}

static void their_repeat(void) {
    drop(PySequence_Repeat(theirs.list, 3));
}

static void our_repeat_in_place(void) {
    lc_object *copy = our_copy();
    ok(lc_list_repeat_in_place(copy, 3));
    lc_release(copy);
}

static void their_repeat_in_place(void) {
    PyObject *copy = their_copy();
    drop(PySequence_InPlaceRepeat(copy, 3));
    drop(copy);
}

static void our_get_slice(void) {
    lc_object *result;
    ok(lc_list_get_slice(ours.list, between(1, size), &result));
    lc_release(result);
}

static void their_get_slice(void) {
    drop(PyList_GetSlice(theirs.list, 1, size));
}

static void our_get_stepped(void) {
    lc_object *result;
    ok(lc_list_get_slice(ours.list, every_other, &result));
    lc_release(result);
}

static void their_get_stepped(void) {
    drop(PyObject_GetItem(theirs.list, theirs.every_other));
}

static void our_assign_slice(void) {
    lc_object *copy = our_copy();
    ok(lc_list_assign_slice(copy, between(1, size / 2), ours.list));
    lc_release(copy);
}

static void their_assign_slice(void) {
    PyObject *copy = their_copy();
    require(PyList_SetSlice(copy, 1, size / 2, theirs.list) == 0);
    drop(copy);
}

static void our_assign_stepped(void) {
    lc_object *copy = our_copy();
    ok(lc_list_assign_slice(copy, every_other, ours.half));
    lc_release(copy);
}

static void their_assign_stepped(void) {
    PyObject *copy = their_copy();
    require(PyObject_SetItem(copy, theirs.every_other, theirs.half) == 0);
    drop(copy);
}

static void our_delete_slice(void) {
    lc_object *copy = our_copy();
    ok(lc_list_delete_slice(copy, between(1, size / 2)));
    lc_release(copy);
}

static void their_delete_slice(void) {
    PyObject *copy = their_copy();
    require(PyList_SetSlice(copy, 1, size / 2, NULL) == 0);
    drop(copy);
}

static void our_delete_stepped(void) {
    lc_object *copy = our_copy();
    ok(lc_list_delete_slice(copy, every_other));
    lc_release(copy);
}

static void their_delete_stepped(void) {
    PyObject *copy = their_copy();
    require(PyObject_DelItem(copy, theirs.every_other) == 0);
    drop(copy);
}

static void our_iterate(void) {
    lc_object *iterator;
    ok(lc_list_iterate(ours.list, &iterator));
    our_drain(iterator);
}

static void their_iterate(void) {
    their_drain(PyObject_GetIter(theirs.list));
}

static void our_iterate_reversed(void) {
    lc_object *iterator;
    ok(lc_list_iterate_reversed(ours.list, &iterator));
    our_drain(iterator);
}

static void their_iterate_reversed(void) {
    their_drain(PyObject_CallOneArg(theirs.reversed, theirs.list));
}

static void our_sort(void) {
    lc_object *copy = our_copy();
    ok(lc_list_sort(copy, (lc_sort_options){0}));
    lc_release(copy);
}

static void their_sort(void) {
    PyObject *copy = their_copy();
    require(PyList_Sort(copy) == 0);
    drop(copy);
}

static void our_sort_by_key(void) {
    lc_object *copy = our_copy();
    ok(lc_list_sort(copy, (lc_sort_options){.key = identity_key}));
    lc_release(copy);
}

static void their_sort_by_key(void) {
    PyObject *copy = their_copy();
    PyObject *arguments[] = {copy, theirs.key};
    drop(PyObject_Vectorcall(theirs.sort, arguments, 1, theirs.key_name));
    drop(copy);
}

static void our_sort_sorted(void) {
    ok(lc_list_sort(ours.sorted, (lc_sort_options){0}));
}

static void their_sort_sorted(void) {
    require(PyList_Sort(theirs.sorted) == 0);
}

static void our_collect(void) {
    lc_object *copy = our_copy();
    ok(lc_list_set(copy, 0, copy));
    lc_release(copy);
    require(lc_collect() == 1);
}

static void their_collect(void) {
    PyObject *copy = their_copy();
    require(PySequence_SetItem(copy, 0, copy) == 0);
    drop(copy);
    require(PyGC_Collect() >= 1);
}

typedef struct {
    const char *name;
    void (*ours)(void);
    void (*theirs)(void);
} operation;

static const operation operations[] = {
    {"new, free", our_new, their_new},
    {"append n times", our_append, their_append},
    {"get", our_get, their_get},
    {"set", our_set, their_set},
    {"append, pop", our_pop, their_pop},
    {"insert, erase at 0", our_insert, their_insert},
    {"append, remove", our_remove, their_remove},
    {"append, index, erase", our_index, their_index},
    {"count", our_count, their_count},
    {"contains", our_contains, their_contains},
    {"==", our_equal, their_equal},
    {"<", our_less, their_less},
    {"repr", our_repr, their_repr},
    {"reverse twice", our_reverse, their_reverse},
    {"copy", our_copy_only, their_copy_only},
    {"copy, clear", our_clear, their_clear},
    {"copy, resize to half", our_resize, their_resize},
    {"copy, extend", our_extend, their_extend},
    {"copy, extend by iterator", our_extend_iterator, their_extend_iterator},
    {"concat", our_concat, their_concat},
    {"repeat", our_repeat, their_repeat},
    {"copy, repeat in place", our_repeat_in_place, their_repeat_in_place},
    {"get slice", our_get_slice, their_get_slice},
    {"get stepped slice", our_get_stepped, their_get_stepped},
    {"copy, assign slice", our_assign_slice, their_assign_slice},
    {"copy, assign stepped", our_assign_stepped, their_assign_stepped},
    {"copy, delete slice", our_delete_slice, their_delete_slice},
    {"copy, delete stepped", our_delete_stepped, their_delete_stepped},
    {"iterate", our_iterate, their_iterate},
    {"iterate reversed", our_iterate_reversed, their_iterate_reversed},
    {"copy, sort", our_sort, their_sort},
    {"copy, sort by key", our_sort_by_key, their_sort_by_key},
    {"sort, already in order", our_sort_sorted, their_sort_sorted},
    {"copy, collect its cycle", our_collect, their_collect},
};

/* ---- Timing ---- */

/* Processor time, which leaves out what other processes take. */
static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static double time_each(void (*run)(void), long repeats) {
    double start = now();
    for (long i = 0; i < repeats; i++) {
        run();
    }
    return (now() - start) / (double)repeats;
}

static int by_value(const void *left, const void *right) {
    double difference = *(const double *)left - *(const double *)right;
    return (difference > 0) - (difference < 0);
}

static double median(double *samples) {
    qsort(samples, SAMPLES, sizeof *samples, by_value);
    return samples[SAMPLES / 2];
}

/* Prints the operation's row and returns its ratio. */
static double measure(const operation *chosen) {
    long repeats = 1;
    while (time_each(chosen->theirs, repeats) * (double)repeats < (double)SAMPLE_NANOSECONDS) {
        repeats *= 2;
    }
    double our_samples[SAMPLES];
    double their_samples[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        our_samples[i] = time_each(chosen->ours, repeats);
        their_samples[i] = time_each(chosen->theirs, repeats);
    }
    double our_time = median(our_samples);
    double their_time = median(their_samples);
    printf("%-26s %8td %14.1f %14.1f %6.2f\n", chosen->name, size, our_time, their_time,
           our_time / their_time);
    return our_time / their_time;
}

int main(void) {
    static const lc_size sizes[] = {10, 1000, 1000000};
    start_python();
    ours.item = new_integer(1000000000);
    theirs.item = PyLong_FromLong(1000000000);
    printf("%-26s %8s %14s %14s %6s\n", "operation", "items", "core ns", "CPython ns", "ratio");
    double worst = 0;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        size = sizes[i];
        make_operands();
        for (size_t j = 0; j < sizeof operations / sizeof *operations; j++) {
            double ratio = measure(&operations[j]);
            worst = ratio > worst ? ratio : worst;
        }
        drop_operands();
    }
    printf("worst ratio against CPython %s: %.2f (allowed: %.2f)\n", PY_VERSION, worst,
           worst_allowed);
    return worst > worst_allowed;
}
