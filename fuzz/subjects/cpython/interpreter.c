/* Readies the interpreter, and brings its allocations to the harness. */
#include "interpreter.h"

#include <err.h>

enum { UNSET_BYTE = 0xcd }; /* as under PYTHONMALLOC=debug */

static PyMemAllocatorEx their_memory;
static PyMemAllocatorEx their_objects;
static PyObject *collect;

/* Buffers come from the harness, which guards them. CPython wants a pointer for 0 bytes too. */
static void *memory_malloc(void *context, size_t size) {
    (void)context;
    return lf_malloc(size);
}

static void *memory_calloc(void *context, size_t count, size_t size) {
    (void)context;
    return lf_calloc(count, size);
}

static void *memory_realloc(void *context, void *block, size_t size) {
    (void)context;
    return block == NULL || lf_owns(block) ? lf_realloc(block, size > 0 ? size : 1)
                                           : their_memory.realloc(their_memory.ctx, block, size);
}

static void memory_free(void *context, void *block) {
    (void)context;
    if (lf_owns(block)) {
        lf_free(block);
    } else {
        their_memory.free(their_memory.ctx, block);
    }
}

/* Objects stay with the interpreter's allocator, where a free-threaded collector looks for them. */
static void *counted(void *block) {
    lf_count_blocks(block != NULL);
    return block;
}

/* The filling makes a read of a field that was never set go wrong in the same way every time. */
static void *object_malloc(void *context, size_t size) {
    void *block = lf_may_allocate(size) ? counted(their_objects.malloc(context, size)) : NULL;
    return block != NULL ? memset(block, UNSET_BYTE, size) : NULL;
}

static void *object_calloc(void *context, size_t count, size_t size) {
    return lf_may_allocate(count * size) ? counted(their_objects.calloc(context, count, size))
                                         : NULL;
}

static void *object_realloc(void *context, void *block, size_t size) {
    void *moved = lf_may_allocate(size) ? their_objects.realloc(context, block, size) : NULL;
    return block == NULL ? counted(moved) : moved;
}

static void object_free(void *context, void *block) {
    lf_count_blocks(-(block != NULL));
    their_objects.free(context, block);
}

static void wrap_allocators(void) {
    PyMem_GetAllocator(PYMEM_DOMAIN_MEM, &their_memory);
    PyMem_GetAllocator(PYMEM_DOMAIN_OBJ, &their_objects);
    PyMem_SetAllocator(PYMEM_DOMAIN_MEM, &(PyMemAllocatorEx){NULL, memory_malloc, memory_calloc,
                                                             memory_realloc, memory_free});
    PyMem_SetAllocator(PYMEM_DOMAIN_OBJ,
                       &(PyMemAllocatorEx){their_objects.ctx, object_malloc, object_calloc,
                                           object_realloc, object_free});
}

PyObject *required(PyObject *object) {
    if (object == NULL) {
        PyErr_Print();
        errx(2, "cannot set up the interpreter");
    }
    return object;
}

/* These calls set up tables on first use, which would make a process's first program differ from
 * its later ones in how often it allocates. */
static void warm_up(void) {
    PyObject *list = required(Py_BuildValue("[[]]"));
    Py_DECREF(required(PyObject_Repr(list)));
    Py_DECREF(required(
        PyObject_CallMethod(list, "extend", "N", PyObject_GetIter(PyList_GET_ITEM(list, 0)))));
    Py_DECREF(list);
}

void start_interpreter(void (*set_up)(void)) {
    set_up();
    warm_up();
    PyObject *gc = required(PyImport_ImportModule("gc"));
    collect = required(PyObject_GetAttrString(gc, "collect"));
    Py_DECREF(required(PyObject_CallMethod(gc, "disable", NULL)));
    collect_garbage();
    /* Later collections then walk only what a program has made. */
    Py_DECREF(required(PyObject_CallMethod(gc, "freeze", NULL)));
    Py_DECREF(gc);
    collect_garbage();
    wrap_allocators();
}

const char *interpreter_version(void) {
    static char version[32];
    const char *text = Py_GetVersion();
    snprintf(version, sizeof version, "%.*s%s", (int)strcspn(text, " "), text,
             IS_FREE_THREADED ? "t" : "");
    return version;
}

void collect_garbage(void) {
    lf_pause_faults();
    Py_DECREF(required(PyObject_CallObject(collect, NULL)));
    lf_resume_faults();
}
