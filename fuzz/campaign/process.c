#include "campaign/process.h"

#include "campaign/files.h"
#include "run/model/second_thread.h"

#include <err.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define DIAGNOSTICS_VARIABLE "LISTFUZZ_DIAGNOSTICS"
/* Reports must reach the log, whatever the user's options say. */
#define COMMON_OPTIONS                                                                             \
    "log_path=stderr:print_summary=1:color=never:handle_abort=1:handle_sigill=1:abort_on_error=0:"

enum { LOG_TAIL = 1 << 20, MOST_FRAMES = 16 };

[[gnu::weak]] void __sanitizer_set_death_callback(void (*callback)(void));
[[gnu::weak]] void __sanitizer_set_report_path(const char *path);

const char *lf_self = "/proc/self/exe";
volatile sig_atomic_t lf_interrupted;
bool lf_has_full_diagnostics;

static void add_options(const char *variable, const char *options) {
    const char *before = getenv(variable);
    char *after = lf_format("%s:%s", before != NULL ? before : "", options);
    setenv(variable, after, 1);
    free(after);
}

bool lf_has_sanitizer(void) {
    return __sanitizer_set_report_path != NULL;
}

char *lf_own_path(void) {
    char *path = realpath(lf_self, NULL);
    return path != NULL ? path : lf_format("%s", lf_self);
}

void lf_restart_with(lf_diagnostics diagnostics, char **argv) {
    const char *name = diagnostics == LF_FULL ? "full" : "quick";
    const char *current = getenv(DIAGNOSTICS_VARIABLE);
    lf_has_full_diagnostics = diagnostics == LF_FULL;
    if (diagnostics == LF_AS_STARTED || !lf_has_sanitizer() ||
        (current != NULL && strcmp(current, name) == 0)) {
        return;
    }
    const char *options = diagnostics == LF_FULL
                              ? COMMON_OPTIONS "symbolize=1:malloc_context_size=30"
                              : COMMON_OPTIONS "symbolize=0:malloc_context_size=0";
    add_options("ASAN_OPTIONS", options);
    add_options("ASAN_OPTIONS",
                diagnostics == LF_FULL ? "quarantine_size_mb=64" : "print_legend=0");
    add_options("UBSAN_OPTIONS", options);
    add_options("MSAN_OPTIONS", options);
    add_options("TSAN_OPTIONS", LF_TSAN_OPTIONS);
    add_options("TSAN_OPTIONS", options);
    setenv(DIAGNOSTICS_VARIABLE, name, 1);
    /* By its real path, so that it keeps its name in `ps`. */
    execv(lf_own_path(), argv);
    err(2, "cannot restart %s", argv[0]);
}

void lf_reset_signals(void) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGALRM, SIG_DFL);
}

static void (*before_dying)(void);

static void die_of(int number) {
    if (lf_has_full_diagnostics) {
        void *frames[MOST_FRAMES];
        backtrace_symbols_fd(frames, backtrace(frames, MOST_FRAMES), STDERR_FILENO);
    }
    before_dying();
    raise(number);
}

void lf_on_crash(void (*last_words)(void)) {
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
    static char stack[1 << 17]; /* for when the real one has overflowed */
    if (lf_has_sanitizer()) {
        __sanitizer_set_death_callback(last_words);
        return;
    }
    before_dying = last_words;
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    const struct sigaction action = {.sa_handler = last_words != NULL ? die_of : SIG_DFL,
                                     .sa_flags = (int)(SA_ONSTACK | SA_RESETHAND | SA_NODEFER)};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        sigaction(numbers[i], &action, NULL);
    }
}

static void note_interrupt(int number) {
    (void)number;
    lf_interrupted = 1;
}

void lf_catch_interrupts(void) {
    const struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

pid_t lf_fork(int orphan_signal, int log) {
    const pid_t parent = getpid();
    fflush(NULL);
    lf_end_second_thread();
    const pid_t child = fork();
    if (child < 0) {
        err(2, "cannot start a process");
    }
    if (child == 0) {
        signal(SIGINT, SIG_IGN);
        signal(SIGTERM, SIG_IGN);
        /* Children crash by the thousand. With a limit of 0, a dump would still go to a pipe. */
        setrlimit(RLIMIT_CORE, &(struct rlimit){1, 1});
        if (prctl(PR_SET_PDEATHSIG, orphan_signal) != 0 || getppid() != parent ||
            dup2(log, STDERR_FILENO) < 0) {
            _exit(2);
        }
    }
    return child;
}

int lf_wait(pid_t child) {
    int status;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) {
            err(2, "cannot wait for a process");
        }
    }
    return status;
}

int lf_run_command(const char *program, const char *const *argv, int log, unsigned seconds) {
    const pid_t child = lf_fork(SIGKILL, log);
    if (child == 0) {
        char *const *arguments; /* exec takes no const, though it changes nothing */
        memcpy(&arguments, &argv, sizeof arguments);
        dup2(log, STDOUT_FILENO);
        setsid(); /* out of reach of Ctrl-C, which a compiler catches even if it was ignored */
        alarm(seconds);
        execvp(program != NULL ? program : lf_self, arguments);
        warn("cannot run %s", argv[0]);
        _exit(127);
    }
    return lf_wait(child);
}

void *lf_map_shared(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        err(2, "cannot map shared memory");
    }
    return memory;
}

int lf_open_log(void) {
    const int log = memfd_create("listfuzz-log", MFD_CLOEXEC);
    if (log < 0 || fcntl(log, F_SETFL, O_APPEND) != 0) {
        err(2, "cannot open a log");
    }
    return log;
}

void lf_clear_log(int log) {
    if (ftruncate(log, 0) != 0) {
        err(2, "cannot clear a log");
    }
}

char *lf_read_log(int log) {
    const off_t end = lseek(log, 0, SEEK_END);
    const off_t size = end < LOG_TAIL ? end : LOG_TAIL;
    char *text = end >= 0 ? calloc((size_t)size + 1, 1) : NULL;
    if (text == NULL || pread(log, text, (size_t)size, end - size) < 0) {
        err(2, "cannot read a log");
    }
    for (char *nul = text; (nul = memchr(nul, '\0', (size_t)(text + size - nul))) != NULL;) {
        *nul = ' ';
    }
    return text;
}

double lf_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
