/* The extension module that launcher.py loads. Its one function does what an executable's start-up
 * would, and never returns. */
#include "interpreter.h"

#include "campaign/files.h"
#include "campaign/process.h"
#include "command.h"
#include "scratch.h"

#include <err.h>

[[gnu::weak]] void __asan_init(void);
int main(int argc, char **argv); /* the engine's */
PyMODINIT_FUNC PyInit_harness(void);

/* ASan does not ask a module that is loaded late for its options. Most of the interpreter has no
 * checks of its own, so freed blocks are also overwritten. */
#define ASAN_OPTIONS                                                                               \
    "detect_leaks=0:allocator_may_return_null=1:quarantine_size_mb=4:malloc_context_size=0:"       \
    "max_free_fill_size=4096:free_fill_byte=222:"

enum { MOST_WORDS = 12 };

const char *python_command[MOST_WORDS] = {"env"};
const char *confined_command[MOST_WORDS];

static bool set_variable(const char *name, const char *value) {
    const char *now = getenv(name);
    return (now == NULL || strcmp(now, value) != 0) && setenv(name, value, 1) == 0;
}

/* The interpreter and ASan have read their settings already, so a change means a new start. */
static void settle_environment(char **argv) {
    bool changed = set_variable("PYTHONHASHSEED", "0");
    if (__asan_init) {
        const char *theirs = getenv("ASAN_OPTIONS") != NULL ? getenv("ASAN_OPTIONS") : "";
        changed |= strstr(theirs, ASAN_OPTIONS) == NULL &&
                   set_variable("ASAN_OPTIONS", lf_format(ASAN_OPTIONS "%s", theirs));
        changed |= !IS_FREE_THREADED && set_variable("PYTHONMALLOC", "malloc");
    }
    if (changed) {
        execv(lf_self, argv);
        err(LF_EXIT_ERROR, "cannot restart %s", argv[0]);
    }
}

static void set_python_command(const char *executable) {
    const char **word = python_command + 1;
    for (const char *const *name = (const char *[]){"PYTHONPATH", "LD_PRELOAD", NULL}; *name;
         name++) {
        if (getenv(*name) != NULL) {
            *word++ = lf_format("%s=%s", *name, getenv(*name));
        }
    }
    if (__asan_init) {
        *word++ = "ASAN_OPTIONS=detect_leaks=0";
    }
    *word++ = __asan_init && !IS_FREE_THREADED ? "PYTHONMALLOC=malloc_debug" : "PYTHONMALLOC=debug";
    *word++ = executable;
    const size_t count = (size_t)(word - python_command);
    memcpy(confined_command, python_command, count * sizeof *word);
    memcpy(confined_command + count, (const char *[]){"-c", guard_source, make_scratch()},
           3 * sizeof *word);
}

/* The arguments are bytes: the interpreter's path, and then the command line. */
static PyObject *take_over(PyObject *module, PyObject *arguments) {
    (void)module;
    const int count = (int)PyTuple_GET_SIZE(arguments);
    char **words = lf_resize_array(NULL, (size_t)count + 1, sizeof *words);
    for (int i = 0; i < count; i++) {
        words[i] = PyBytes_AS_STRING(PyTuple_GET_ITEM(arguments, i));
    }
    words[count] = NULL;
    char **argv = words + 1;
    lf_self = argv[0];
    lf_self = lf_own_path();
    program_invocation_short_name = basename(argv[0]);
    signal(SIGINT, SIG_DFL);
    signal(SIGPIPE, SIG_DFL);
    settle_environment(argv);
    reserve_low_descriptors();
    set_python_command(words[0]);
    exit(main(count - 1, argv));
}

PyMODINIT_FUNC PyInit_harness(void) {
    static PyMethodDef functions[] = {{"main", take_over, METH_VARARGS, NULL}, {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "harness", .m_size = -1,
                                     .m_methods = functions};
    PyObject *module = required(PyModule_Create(&definition));
#ifdef Py_GIL_DISABLED
    PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#endif
    return module;
}
