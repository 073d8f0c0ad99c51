#include "probes.h"

#include "command.h"
#include "memory.h"
#include "objects.h"
#include "reproducer/support.h"
#include "run/features.h"
#include "shield.h"
#include "spelling.h"
#include "values.h"

enum {
    CLASS_BITS = 13,
    CLASS_TRIES = 8,
    MOST_CORES = 3,
    LAST_SLOT = Py_tp_finalize,
    CALLBACKS_WHILE_SHALLOW = 32
};

/* What the harness needs beside support.py. Each method goes under the callbacks that it names. */
static const char glue[] =
    "def names(code): return {*code.co_names}.union(*(names(each) for each in code.co_consts "
    "if hasattr(each, 'co_names')))\n"
    "def methods_for(queue): return {name: method for name, method in vars(Probe).items() "
    "if hasattr(method, '__code__') and queue in names(method.__code__)}\n"
    "def descend(levels): return levels and any(map(descend, [levels - 1]))\n";

PyObject *support_globals;
static PyObject *methods[LF_CALLBACKS];
static PyObject *builtin_types[LF_CORES];
static PyObject *core_makers[LF_CORES];
static PyObject *shape_makers[LF_SHAPES];
static uintptr_t dispatchers[LAST_SLOT + 1];
static PyObject *strings[LF_MAX_NAMES + 1];

static struct cached_class {
    lf_operand key;
    PyObject *class;
} classes[1 << CLASS_BITS];

PyObject *from_support(const char *name) {
    return required(PyDict_GetItemString(support_globals, name));
}

PyObject *string_of(lf_name name) {
    if (strings[name] == NULL) {
        strings[name] = required(PyUnicode_InternFromString(lf_name_text(name)));
    }
    return strings[name];
}

/* ---- Callbacks ---- */

/* An action runs Python code too, which must not be what overflows the stack. */
static bool has_room_to_act(void) {
    if (!lf_model.nested && lf_thread.callbacks[LF_ON_ANY] < CALLBACKS_WHILE_SHALLOW) {
        return true;
    }
    PyObject *result = PyObject_CallFunction(from_support("descend"), "i", 8);
    Py_XDECREF(result);
    return result != NULL;
}

/* What `next(on_NAME, idle)` gives. `self` is the callback's number. */
static PyObject *answer(PyObject *self, PyObject *const *natural, Py_ssize_t count) {
    const lf_callback callback = (lf_callback)PyLong_AsLong(self);
    if (lf_is_about_to_fire(callback)) {
        if (!has_room_to_act()) {
            return NULL;
        }
        hold_walked_items();
    }
    switch (lf_on_protocol(callback)) {
    case LF_ERROR:
        PyErr_SetNone(CALLBACK_ERROR);
        return NULL;
    case LF_TRUE:
        return new_reference(Py_True);
    case LF_FALSE:
        return new_reference(Py_False);
    case LF_NOT_IMPLEMENTED:
        return new_reference(Py_NotImplemented);
    default:
        return new_reference(count > 0 ? natural[0] : Py_None);
    }
}

static void add_queue(lf_callback callback) {
    static PyMethodDef definition = {"answer", (PyCFunction)(void (*)(void))answer, METH_FASTCALL};
    char name[32];
    snprintf(name, sizeof name, "on_%s", lf_callback_name(callback));
    PyObject *function = required(PyCFunction_New(&definition, PyLong_FromLong(callback)));
    PyObject *queue = PyObject_CallMethod(from_support("itertools"), "repeat", "N", function);
    PyDict_SetItemString(support_globals, name, required(queue));
    methods[callback] = required(PyObject_CallFunction(from_support("methods_for"), "s", name));
}

/* ---- Objects ---- */

static PyObject *new_class(const lf_operand *key) {
    PyObject *members =
        required(Py_BuildValue("{sLss}", "value", (long long)key->value, "__module__", "__main__"));
    for (lf_callback callback = 0; callback < LF_ON_ANY; callback++) {
        if (key->protocols & LF_PROTOCOL(callback)) {
            PyDict_Update(members, methods[callback]);
        }
    }
    return required(PyObject_CallFunction((PyObject *)&PyType_Type, "s(O)N", "Probe",
                                          builtin_types[key->form], members));
}

static PyObject *class_of(const lf_operand *operand) {
    const lf_operand key = lf_object_of(operand->form, operand->protocols, operand->value);
    const uint64_t hash =
        lf_mix(lf_mix(key.form, (uint64_t)key.protocols << 8), (uint64_t)key.value);
    struct cached_class *entry = &classes[hash % ((1 << CLASS_BITS) - CLASS_TRIES)];
    for (int i = 1;
         i < CLASS_TRIES && entry->class != NULL && memcmp(&entry->key, &key, sizeof key) != 0;
         i++) {
        entry++;
    }
    if (entry->class == NULL || memcmp(&entry->key, &key, sizeof key) != 0) {
        Py_XDECREF(entry->class);
        *entry = (struct cached_class){key, new_class(&key)};
    }
    return entry->class;
}

bool dispatches_to_probes(uintptr_t function) {
    bool found = false;
    for (int slot = 1; slot <= LAST_SLOT; slot++) {
        found |= function != 0 && dispatchers[slot] == function;
    }
    return found;
}

static void find_dispatchers(void) {
    PyTypeObject *with =
        (PyTypeObject *)new_class(&(lf_operand){LF_CORE_OBJECT, .protocols = LF_EVERY_PROTOCOL});
    PyTypeObject *without = (PyTypeObject *)new_class(&(lf_operand){LF_CORE_OBJECT});
    for (int slot = 1; slot <= LAST_SLOT; slot++) {
        void *function = PyType_GetSlot(with, slot);
        dispatchers[slot] = function != PyType_GetSlot(without, slot) ? (uintptr_t)function : 0;
    }
}

/* Takes over the arguments. */
static PyObject *apply(PyObject *maker, PyObject *const *arguments, size_t count) {
    PyObject *made = required(PyObject_Vectorcall(maker, arguments, count, NULL));
    for (size_t i = 0; i < count; i++) {
        Py_DECREF(arguments[i]);
    }
    return as_operand(made);
}

static PyObject *make_core(const lf_operand *operand, int64_t number, void *list) {
    if (operand->form < LF_CORE_NONE) {
        return new_reference(operand->form == LF_CORE_NAMED ? list
                                                            : string_of((lf_name)operand->value));
    }
    if (operand->form == LF_CORE_ITEM && lf_holds_values()) {
        PyObject *value;
        make_value(&(lf_recipe){.value = number}, &value);
        return value;
    }
    PyObject *type = operand->protocols != 0 ? class_of(operand) : builtin_types[operand->form];
    return apply(core_makers[operand->form],
                 (PyObject *[]){new_reference(type), required(PyLong_FromLongLong(number))}, 2);
}

void *make_object(const lf_operand *operand, int64_t number, void *list) {
    PyObject *cores[MOST_CORES] = {NULL};
    size_t count = 0;
    for (const char *at = shape_templates[operand->shape]; (at = strchr(at, '$')) != NULL; at++) {
        cores[count++] = make_core(operand, number, list);
    }
    return operand->shape == LF_BARE ? cores[0] : apply(shape_makers[operand->shape], cores, count);
}

PyObject *make_item(lf_kind kind, int64_t value) {
    return kind == LF_PLAIN
               ? make_core(&(lf_operand){.form = LF_CORE_ITEM}, value, NULL)
               : required(PyObject_CallFunction(from_support("Other"), "L", (long long)value));
}

void set_first_list(void *list) {
    static PyObject *name;
    name = name != NULL ? name : required(PyUnicode_InternFromString("a"));
    PyDict_SetItem(support_globals, name, list != NULL ? list : Py_None);
}

/* ---- Start ---- */

static PyObject *compile_maker(const char *parameters, const char *template) {
    lf_scope scope = {
        .phrases = (const lf_phrase[]){
            {"type", "T"}, {"n", "n"}, {"x", "x"}, {"y", "y"}, {"z", "z"}, {"maker", "Item"}, {0}}};
    lf_buffer text;
    fprintf(lf_buffer_open(&text), "lambda %s: ", parameters);
    lf_expand(text.stream, &scope, template);
    PyObject *maker =
        PyRun_String(lf_buffer_text(&text), Py_eval_input, support_globals, support_globals);
    lf_buffer_discard(&text);
    return required(maker);
}

static void load_support(void) {
    static const lf_phrase every_method[] = {
        {"caused", "equal repr"}, {"comparisons", "LT LE"}, {"armed", "destroy"}, {0}};
    lf_scope scope = {.phrases = every_method};
    lf_choose_support(&scope, lf_python_support, "Item Other Probe byte character collect_soon");
    lf_buffer text;
    lf_expand(lf_buffer_open(&text), &scope,
              "from __future__ import annotations\nimport gc, itertools, sys\n$support\n");
    fputs(glue, text.stream);
    support_globals = run_source("listfuzz_support", lf_buffer_text(&text));
    lf_buffer_discard(&text);
    lf_scope_free(&scope);
}

void start_probes(void) {
    load_support();
    for (lf_callback callback = 0; callback < LF_CALLBACKS; callback++) {
        add_queue(callback);
    }
    for (lf_core core = LF_CORE_NONE; core < LF_CORES; core++) {
        builtin_types[core] = core >= LF_CORE_OBJECT
                                  ? PyDict_GetItemString(PyEval_GetBuiltins(), lf_core_names[core])
                                  : Py_None;
        core_makers[core] = compile_maker("T, n", core_templates[core]);
    }
    for (lf_shape shape = 0; shape < LF_SHAPES; shape++) {
        shape_makers[shape] = compile_maker("x, y=None, z=None", shape_templates[shape]);
    }
    find_dispatchers();
    set_first_list(NULL);
}
