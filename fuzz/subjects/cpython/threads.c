#include "threads.h"

#include "frames.h"
#include "run/model/turns.h"

#include <sched.h>

/* The interpreter yields some 40 times before it sleeps on a lock. */
static int give_way_or_yield(void) {
    return lf_give_way() ? 0 : sched_yield();
}

void start_threads(void) {
    if (!IS_FREE_THREADED) {
        return;
    }
    redirect_import((uintptr_t)sched_yield, (uintptr_t)give_way_or_yield);
    /* Once 3.13 has had a second thread, it never frees code or classes, and each would be a leak.
     */
    if (PY_VERSION_HEX < 0x030e0000) {
        PyObject *module = required(PyImport_ImportModule("_testinternalcapi"));
        Py_DECREF(required(PyObject_CallMethod(module, "suppress_immortalization", "i", 1)));
        Py_DECREF(module);
    }
}

bool is_never_atomic(const lf_call *call) {
    (void)call;
    return false;
}

uint32_t count_owners(const void *object) {
    PyObject *counted; /* Py_REFCNT takes no const, though it changes nothing */
    memcpy(&counted, &object, sizeof(void *));
    return (uint32_t)Py_REFCNT(counted);
}

/* A thread that ends leaves its heap for every collection to walk, so its state is kept. */
void run_attached(void (*work)(void)) {
    static PyThreadState *state;
    if (state == NULL) {
        PyGILState_Ensure();
    } else {
        PyEval_RestoreThread(state);
    }
    if (work != NULL) {
        work();
        state = PyEval_SaveThread();
    } else {
        PyGILState_Release(PyGILState_UNLOCKED);
        state = NULL;
    }
}

void run_detached(void (*wait)(void)) {
    PyThreadState *state = PyEval_SaveThread();
    wait();
    PyEval_RestoreThread(state);
}
