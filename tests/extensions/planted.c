/* An extension with a defect of another kind in each callable, but for the last few. Built with
 * -DMENDED it has none. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdbool.h>

#ifdef MENDED
static const bool mended = true;
#else
static const bool mended = false;
#endif

PyMODINIT_FUNC PyInit_planted(void);

#define UNUSED __attribute__((unused))
#define FUNCTION(name) static PyObject *name(UNUSED PyObject *module, PyObject *list)
#define REQUIRE_LIST(object)                                                                       \
    if (!PyList_Check(object)) {                                                                   \
        return PyErr_Format(PyExc_TypeError, "a list is required");                                \
    }

static PyObject *owned(PyObject *object) {
    Py_INCREF(object);
    return object;
}

/* Calls the function on an item that stays alive meanwhile. */
static PyObject *on_item(PyObject *(*function)(PyObject *), PyObject *item) {
    PyObject *result = function(owned(item));
    Py_DECREF(item);
    return result;
}

static bool succeeds(PyObject *result) {
    Py_XDECREF(result);
    return result != NULL;
}

/* How far a loop goes that read the size as `before`. */
static Py_ssize_t limit(PyObject *list, Py_ssize_t before) {
    return mended ? Py_MIN(before, PyList_GET_SIZE(list)) : before;
}

/* ---- A callback changes the list ---- */

FUNCTION(stale_size) {
    REQUIRE_LIST(list)
    for (Py_ssize_t i = 0, size = PyList_GET_SIZE(list); i < limit(list, size); i++) {
        if (!succeeds(on_item(PyNumber_Index, PyList_GET_ITEM(list, i)))) {
            return NULL;
        }
    }
    Py_RETURN_NONE;
}

FUNCTION(stale_buffer) {
    REQUIRE_LIST(list)
    PyObject **items = PySequence_Fast_ITEMS(list);
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(list); i++) {
        if (!succeeds(on_item(PyNumber_Float, mended ? PyList_GET_ITEM(list, i) : items[i]))) {
            return NULL;
        }
    }
    Py_RETURN_NONE;
}

FUNCTION(borrowed_item) {
    REQUIRE_LIST(list)
    if (PyList_GET_SIZE(list) == 0) {
        Py_RETURN_NONE;
    }
    PyObject *item = PyList_GET_ITEM(list, 0);
    PyObject *hold = owned(mended ? item : Py_None);
    PyObject *text = PyObject_IsTrue(item) >= 0 ? PyObject_Str(item) : NULL;
    Py_DECREF(hold);
    return text;
}

FUNCTION(borrowed_pair) {
    REQUIRE_LIST(list)
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(list); i++) {
        PyObject *pair = PyList_GET_ITEM(list, i);
        if (!PyTuple_CheckExact(pair) || PyTuple_GET_SIZE(pair) != 2) {
            return PyErr_Format(PyExc_ValueError, "pairs are required");
        }
        PyObject *hold = owned(mended ? pair : Py_None);
        const bool hashed = PyObject_Hash(PyTuple_GET_ITEM(pair, 0)) != -1 &&
                            PyObject_Hash(PyTuple_GET_ITEM(pair, 1)) != -1;
        Py_DECREF(hold);
        if (!hashed) {
            return NULL;
        }
    }
    Py_RETURN_NONE;
}

/* Only a subclass of str gets past the test of the type and can still call back. */
FUNCTION(trusted_strings) {
    REQUIRE_LIST(list)
    for (Py_ssize_t i = 0, size = PyList_GET_SIZE(list); i < limit(list, size); i++) {
        if (!PyUnicode_Check(PyList_GET_ITEM(list, i))) {
            return PyErr_Format(PyExc_TypeError, "strings are required");
        }
        if (!succeeds(on_item(PyObject_Repr, PyList_GET_ITEM(list, i)))) {
            return NULL;
        }
    }
    Py_RETURN_NONE;
}

FUNCTION(inside_a_dict) {
    PyObject *inner;
    Py_ssize_t place = 0;
    if (!PyDict_Check(list) || !PyDict_Next(list, &place, NULL, &inner) || !PyList_Check(inner)) {
        return PyErr_Format(PyExc_TypeError, "a dict of lists is required");
    }
    bool went_well = true;
    Py_INCREF(inner);
    for (Py_ssize_t i = 0, size = PyList_GET_SIZE(inner); went_well && i < limit(inner, size);
         i++) {
        went_well = succeeds(on_item(PyOS_FSPath, PyList_GET_ITEM(inner, i)));
    }
    Py_DECREF(inner);
    return went_well ? owned(Py_None) : NULL;
}

/* No signature and no docstring gives its keyword away. */
static PyObject *by_keyword(UNUSED PyObject *module, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"items", "strictness", "visitor", NULL};
    PyObject *list;
    PyObject *visitor = NULL;
    int strictness = 0;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "O!|$iO", names, &PyList_Type, &list,
                                     &strictness, &visitor)) {
        return NULL;
    }
    for (Py_ssize_t i = 0, size = PyList_GET_SIZE(list); visitor && i < limit(list, size); i++) {
        if (!succeeds(PyObject_CallFunction(visitor, "(O)", PyList_GET_ITEM(list, i)))) {
            return NULL;
        }
    }
    Py_RETURN_NONE;
}

static PyObject *second_list(UNUSED PyObject *module, PyObject *arguments) {
    PyObject *left;
    PyObject *right;
    if (!PyArg_ParseTuple(arguments, "O!O!", &PyList_Type, &left, &PyList_Type, &right)) {
        return NULL;
    }
    const Py_ssize_t size = PyList_GET_SIZE(right);
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(left) && i < limit(right, size); i++) {
        PyObject *one = owned(PyList_GET_ITEM(left, i));
        PyObject *other = owned(PyList_GET_ITEM(right, i));
        PyObject *sum = PyNumber_Add(one, other);
        Py_DECREF(one);
        Py_DECREF(other);
        if (!succeeds(sum)) {
            return NULL;
        }
    }
    Py_RETURN_NONE;
}

FUNCTION(overflows_when_longer) {
    REQUIRE_LIST(list)
    const Py_ssize_t room = PyList_GET_SIZE(list);
    long *numbers = PyMem_New(long, (size_t)room);
    for (Py_ssize_t i = 0; numbers && i < PyList_GET_SIZE(list) && (!mended || i < room); i++) {
        numbers[i] = succeeds(on_item(PyNumber_Long, PyList_GET_ITEM(list, i)));
        PyErr_Clear();
    }
    PyMem_Free(numbers);
    return numbers != NULL ? owned(Py_None) : PyErr_NoMemory();
}

FUNCTION(unfilled_result) {
    REQUIRE_LIST(list)
    const Py_ssize_t size = PyList_GET_SIZE(list);
    PyObject *texts = PyList_New(size);
    Py_ssize_t filled = 0;
    for (; texts != NULL && filled < size && filled < PyList_GET_SIZE(list); filled++) {
        PyObject *text = on_item(PyObject_Str, PyList_GET_ITEM(list, filled));
        if (text == NULL) {
            Py_DECREF(texts);
            return NULL;
        }
        PyList_SET_ITEM(texts, filled, text);
    }
    for (; texts != NULL && mended && filled < size; filled++) {
        PyList_SET_ITEM(texts, filled, owned(Py_None));
    }
    return texts;
}

FUNCTION(releases_before_storing) {
    REQUIRE_LIST(list)
    if (PyList_GET_SIZE(list) > 0 && mended) {
        PyList_SetItem(list, 0, owned(Py_None));
    } else if (PyList_GET_SIZE(list) > 0) {
        Py_DECREF(PyList_GET_ITEM(list, 0));
        PyList_SET_ITEM(list, 0, owned(Py_None));
    }
    Py_RETURN_NONE;
}

FUNCTION(spins_when_shorter) {
    REQUIRE_LIST(list)
    for (volatile Py_ssize_t i = 0; mended ? i < PyList_GET_SIZE(list) : i != PyList_GET_SIZE(list);
         i++) {
        if (i < PyList_GET_SIZE(list) &&
            !succeeds(on_item(PyNumber_Negative, PyList_GET_ITEM(list, i)))) {
            return NULL;
        }
    }
    Py_RETURN_NONE;
}

/* One defect under two names. */
__attribute__((noinline)) static PyObject *encode(PyObject *list) {
    REQUIRE_LIST(list)
    for (Py_ssize_t i = 0, size = PyList_GET_SIZE(list); i < limit(list, size); i++) {
        if (!succeeds(on_item(PyObject_Bytes, PyList_GET_ITEM(list, i)))) {
            return NULL;
        }
    }
    return PyBytes_FromString("[]");
}

FUNCTION(dumps) {
    return encode(list);
}

static PyObject *dump(UNUSED PyObject *module, PyObject *arguments) {
    PyObject *list;
    PyObject *file;
    PyObject *text = PyArg_ParseTuple(arguments, "OO", &list, &file) ? encode(list) : NULL;
    PyObject *result = text != NULL ? PyObject_CallMethod(file, "write", "O", text) : NULL;
    Py_XDECREF(text);
    return result;
}

/* ---- Owners ---- */

FUNCTION(returns_borrowed) {
    REQUIRE_LIST(list)
    PyObject *last = PyList_GetItem(list, PyList_GET_SIZE(list) - 1);
    return last != NULL && mended ? owned(last) : last;
}

static PyObject *steals_argument(UNUSED PyObject *module, PyObject *arguments) {
    PyObject *list;
    PyObject *item;
    return PyArg_ParseTuple(arguments, "O!O", &PyList_Type, &list, &item) &&
                   PyList_SetItem(list, 0, mended ? owned(item) : item) == 0
               ? owned(Py_None)
               : NULL;
}

/* No defect from 3.12 on, where None is immortal. */
FUNCTION(returns_none_borrowed) {
    REQUIRE_LIST(list)
    return mended ? owned(Py_None) : Py_None;
}

FUNCTION(leaks_on_error) {
    REQUIRE_LIST(list)
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(list); i++) {
        PyObject *item = owned(PyList_GET_ITEM(list, i));
        const int truth = PyObject_IsTrue(item);
        if (truth >= 0 || mended) {
            Py_DECREF(item);
        }
        if (truth < 0) {
            return NULL;
        }
    }
    Py_RETURN_NONE;
}

/* ---- Memory runs out ---- */

FUNCTION(unchecked_allocation) {
    REQUIRE_LIST(list)
    volatile char *flags = PyMem_Malloc((size_t)PyList_GET_SIZE(list) + 1);
    if (flags == NULL && mended) {
        return PyErr_NoMemory();
    }
    flags[0] = 0; /* NOLINT(clang-analyzer-core.NullDereference): the defect */
    PyMem_Free((char *)flags);
    Py_RETURN_NONE;
}

FUNCTION(leaks_without_memory) {
    REQUIRE_LIST(list)
    char *first = PyMem_Malloc(100);
    char *second = first != NULL ? PyMem_Malloc(100) : NULL;
    if (second != NULL || mended) {
        PyMem_Free(first);
    }
    PyMem_Free(second);
    return second != NULL ? owned(Py_None) : PyErr_NoMemory();
}

/* ---- Plain calls ---- */

FUNCTION(fails_silently) {
    REQUIRE_LIST(list)
    if (PyList_GET_SIZE(list) % 2 == 1) {
        return mended ? PyErr_Format(PyExc_ValueError, "an even number is required") : NULL;
    }
    Py_RETURN_NONE;
}

FUNCTION(ignores_error) {
    REQUIRE_LIST(list)
    PyObject *item = owned(PyList_GET_SIZE(list) > 0 ? PyList_GET_ITEM(list, 0) : list);
    const Py_ssize_t length = PyObject_Size(item);
    Py_DECREF(item);
    return length < 0 && mended ? NULL : PyLong_FromSsize_t(length);
}

FUNCTION(outgrows_capacity) {
    REQUIRE_LIST(list)
    PyListObject *inside = (PyListObject *)list;
    const Py_ssize_t size = PyList_GET_SIZE(list);
    if (size == 0 || size >= inside->allocated + !mended) {
        return PyList_Append(list, Py_None) == 0 ? owned(Py_None) : NULL;
    }
    inside->ob_base.ob_size++;
    inside->ob_item[size] = owned(Py_None);
    Py_RETURN_NONE;
}

FUNCTION(overstates_its_result) {
    REQUIRE_LIST(list)
    PyListObject *copy = (PyListObject *)PyList_GetSlice(list, 0, PY_SSIZE_T_MAX);
    if (copy != NULL && copy->allocated > 0 && !mended) {
        copy->allocated++;
    }
    return (PyObject *)copy;
}

static Py_ssize_t depth_of(PyObject *object) {
    if (!PyList_Check(object) || PyList_GET_SIZE(object) == 0) {
        return 0;
    }
    if (mended && Py_EnterRecursiveCall(" in a list")) {
        return -1;
    }
    const volatile Py_ssize_t inner = depth_of(PyList_GET_ITEM(object, 0));
    if (mended) {
        Py_LeaveRecursiveCall();
    }
    return inner < 0 ? -1 : inner + 1;
}

FUNCTION(recurses_for_ever) {
    const Py_ssize_t depth = depth_of(list);
    return depth >= 0 ? PyLong_FromSsize_t(depth) : NULL;
}

/* ---- Objects that are used later ---- */

typedef struct holder {
    PyObject base;
    PyObject *list;
    Py_ssize_t size, next;
} holder;

static PyObject *new_holder(PyTypeObject *type, PyObject *arguments, UNUSED PyObject *keywords) {
    PyObject *list;
    holder *self = PyArg_ParseTuple(arguments, "O!", &PyList_Type, &list)
                       ? PyObject_GC_New(holder, type)
                       : NULL;
    if (self != NULL) {
        *self = (holder){self->base, owned(list), PyList_GET_SIZE(list), 0};
        PyObject_GC_Track(self);
    }
    return (PyObject *)self;
}

static int visit_holder(PyObject *self, visitproc visit, void *context) {
    return visit(((holder *)self)->list, context);
}

static void free_holder(PyObject *self) {
    PyObject_GC_UnTrack(self);
    Py_DECREF(((holder *)self)->list);
    PyObject_GC_Del(self);
}

static PyObject *next_item(PyObject *object) {
    holder *self = (holder *)object;
    return self->next < limit(self->list, self->size)
               ? owned(PyList_GET_ITEM(self->list, self->next++))
               : NULL;
}

static PyObject *type_of_last(PyObject *object) {
    const holder *self = (holder *)object;
    const Py_ssize_t size = limit(self->list, self->size);
    return PyUnicode_FromString(size > 0 ? Py_TYPE(PyList_GET_ITEM(self->list, size - 1))->tp_name
                                         : "");
}

static PyObject *find(PyObject *object, PyObject *wanted) {
    PyObject *list = ((holder *)object)->list;
    int is_equal = 0;
    for (Py_ssize_t i = 0, size = PyList_GET_SIZE(list); is_equal == 0 && i < limit(list, size);
         i++) {
        PyObject *item = owned(PyList_GET_ITEM(list, i));
        is_equal = PyObject_RichCompareBool(item, wanted, Py_EQ);
        Py_DECREF(item);
    }
    return is_equal >= 0 ? PyBool_FromLong(is_equal) : NULL;
}

/* clang-format off */
#define HOLDER(name, ...)                                                                          \
    {PyVarObject_HEAD_INIT(NULL, 0) .tp_name = "planted." name, .tp_basicsize = sizeof(holder),    \
     .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC, .tp_new = new_holder,                    \
     .tp_traverse = visit_holder, .tp_dealloc = free_holder, __VA_ARGS__}

static PyTypeObject types[] = {
    HOLDER("Cursor", .tp_iter = PyObject_SelfIter, .tp_iternext = next_item),
    HOLDER("Label", .tp_repr = type_of_last),
    HOLDER("Finder", .tp_methods = (PyMethodDef[]){{"find", find, METH_O, NULL}, {0}}),
};
/* clang-format on */

static PyObject *new_of(PyTypeObject *type, PyObject *list) {
    return PyObject_CallFunction((PyObject *)type, "(O)", list);
}

/* Only this function gives a Finder, whose class the module does not have by name. */
FUNCTION(finder) {
    return new_of(&types[2], list);
}

/* ---- Defects behind a particular argument or value ---- */

static PyObject *behind_a_word(UNUSED PyObject *module, PyObject *arguments) {
    PyObject *list;
    const char *mode;
    if (!PyArg_ParseTuple(arguments, "Os", &list, &mode)) {
        return NULL;
    }
    if (strcmp(mode, "sideways") != 0) {
        return PyErr_Format(PyExc_ValueError, "the mode must be 'sideways'");
    }
    return mended ? owned(list) : list;
}

FUNCTION(trusts_encoding) {
    REQUIRE_LIST(list)
    PyObject *first = PyList_GET_SIZE(list) > 0 ? PyList_GET_ITEM(list, 0) : Py_None;
    const char *text = PyUnicode_Check(first) ? PyUnicode_AsUTF8(first) : "";
    return mended && text == NULL ? NULL : PyLong_FromSize_t(strlen(text));
}

/* ---- No defects: these keep what they are given, and may ---- */

FUNCTION(remembers_some) {
    static PyObject *recent[200];
    static size_t count;
    PyObject **slot = &recent[count++ % Py_ARRAY_LENGTH(recent)];
    Py_XSETREF(*slot, owned(list));
    Py_RETURN_NONE;
}

FUNCTION(registers_all) {
    static PyObject *registry;
    registry = registry != NULL ? registry : PyList_New(0);
    return registry != NULL && PyList_Append(registry, list) == 0 ? owned(Py_None) : NULL;
}

FUNCTION(registers_numbers) {
    static PyObject *registry; /* which the collector does not track */
    REQUIRE_LIST(list)
    registry = registry != NULL ? registry : PyDict_New();
    PyObject *key = registry != NULL ? PyLong_FromSsize_t(1000 + PyDict_Size(registry)) : NULL;
    const bool is_kept = key != NULL && PyDict_SetItem(registry, key, Py_None) == 0;
    Py_XDECREF(key);
    return is_kept ? owned(Py_None) : NULL;
}

#define ONE(name) {#name, name, METH_O, NULL}
#define MANY(name) {#name, name, METH_VARARGS, NULL}

/* clang-format off */
static PyMethodDef functions[] = {
    ONE(stale_size), ONE(stale_buffer), ONE(borrowed_item), ONE(borrowed_pair),
    ONE(trusted_strings), ONE(inside_a_dict), MANY(second_list), ONE(overflows_when_longer),
    ONE(unfilled_result), ONE(releases_before_storing), ONE(spins_when_shorter), ONE(dumps),
    MANY(dump), ONE(returns_borrowed), MANY(steals_argument), ONE(leaks_on_error),
    ONE(unchecked_allocation), ONE(leaks_without_memory), ONE(fails_silently), ONE(ignores_error),
    ONE(outgrows_capacity), ONE(recurses_for_ever), ONE(finder), ONE(remembers_some),
    ONE(registers_all), ONE(returns_none_borrowed), MANY(behind_a_word), ONE(trusts_encoding),
    ONE(registers_numbers), ONE(overstates_its_result),
    {"by_keyword", (PyCFunction)(void (*)(void))by_keyword, METH_VARARGS | METH_KEYWORDS, NULL},
    {0},
};
/* clang-format on */

PyMODINIT_FUNC PyInit_planted(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "planted", .m_size = -1,
                                     .m_methods = functions};
    PyObject *module = PyModule_Create(&definition);
    for (size_t i = 0; module != NULL && i < Py_ARRAY_LENGTH(types); i++) {
        PyType_Ready(&types[i]);
    }
    PyModule_AddObject(module, "Cursor", owned((PyObject *)&types[0]));
    PyModule_AddObject(module, "Label", owned((PyObject *)&types[1]));
    return module;
}
