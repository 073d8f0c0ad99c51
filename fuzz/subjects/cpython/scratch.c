#include "interpreter.h"

#include "campaign/files.h"
#include "campaign/process.h"
#include "command.h"
#include "scratch.h"

#include <err.h>
#include <fcntl.h>
#include <sys/stat.h>

enum { LOW_DESCRIPTORS = 128 };

static char *path;
static pid_t maker;
static int scratch = -1;
static int origin = -1;

void reserve_low_descriptors(void) {
    int filler = open("/dev/null", O_RDONLY | O_CLOEXEC);
    while (filler >= 0 && filler < LOW_DESCRIPTORS - 1) {
        filler = fcntl(filler, F_DUPFD_CLOEXEC, 0);
    }
}

static void remove_scratch(void) {
    if (getpid() == maker) {
        lf_remove_tree(path);
    }
}

const char *make_scratch(void) {
    path = lf_make_temporary_folder();
    maker = getpid();
    atexit(remove_scratch);
    return path;
}

static void confine(void) {
    origin = open(".", O_PATH | O_CLOEXEC);
    scratch = open(path, O_RDONLY | O_CLOEXEC);
    if (origin < 0 || scratch < 0) {
        err(LF_EXIT_ERROR, "cannot open %s", origin < 0 ? "the current folder" : path);
    }
    PyObject *guard = run_source("listfuzz_guard", guard_source);
    Py_DECREF(required(PyObject_CallObject(PyDict_GetItemString(guard, "silence"), NULL)));
    Py_DECREF(required(PyObject_CallFunction(PyDict_GetItemString(guard, "confine"), "N",
                                             PyUnicode_DecodeFSDefault(path))));
    for (int descriptor = STDERR_FILENO + 1; descriptor < LOW_DESCRIPTORS; descriptor++) {
        close(descriptor);
    }
    PyType_ClearCache();
    collect_garbage();
}

/* What one program leaves must not change the next. Any new file moves the folder's time from 0. */
static void empty_scratch(void) {
    struct stat folder;
    if (fstat(scratch, &folder) == 0 && folder.st_mtime != 0) {
        lf_empty_folder(path);
        futimens(scratch, (const struct timespec[2]){{0}});
    }
}

static void move_to(int folder) {
    if (fchdir(folder) != 0) {
        err(LF_EXIT_ERROR, "cannot change to or from %s", path);
    }
}

void enter_scratch(void) {
    if (scratch < 0) {
        confine();
    }
    empty_scratch();
    move_to(scratch);
}

void leave_scratch(void) {
    move_to(origin);
}
