/* libFuzzer takes a sanitizer for granted, and here there is one only if the user brings it. These
 * pass on to that, and otherwise do what little is needed. */
#include <dlfcn.h>
#include <execinfo.h>
#include <string.h>
#include <unistd.h>

typedef void callback(void);

void __sanitizer_print_stack_trace(void);
void __sanitizer_set_death_callback(callback *on_death);
int __sanitizer_acquire_crash_state(void);

/* exports.map hides ours from the search. */
static callback *theirs(const char *name) {
    void *symbol = dlsym(RTLD_DEFAULT, name);
    callback *function;
    memcpy(&function, &symbol, sizeof function);
    return function;
}

void __sanitizer_print_stack_trace(void) {
    callback *print = theirs(__func__);
    if (print != NULL) {
        print();
        return;
    }
    void *frames[32];
    backtrace_symbols_fd(frames, backtrace(frames, sizeof frames / sizeof *frames), STDERR_FILENO);
}

void __sanitizer_set_death_callback(callback *on_death) {
    void (*set)(callback *) = (void (*)(callback *))theirs(__func__);
    if (set != NULL) {
        set(on_death);
    }
}

int __sanitizer_acquire_crash_state(void) {
    int (*acquire)(void) = (int (*)(void))theirs(__func__);
    return acquire == NULL || acquire();
}
