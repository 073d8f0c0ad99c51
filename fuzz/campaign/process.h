/* Children that die with us, and what is shared with them. Failures here exit with 2. */
#ifndef LISTFUZZ_PROCESS_H
#define LISTFUZZ_PROCESS_H

#include <signal.h>
#include <stddef.h>
#include <sys/types.h>

enum { LF_EXIT_CLEAN, LF_EXIT_FINDING, LF_EXIT_ERROR };

/* The harness counts blocks itself, and a program frees far less than the quarantine holds. */
#define LF_ASAN_OPTIONS                                                                            \
    "detect_leaks=0:allocator_may_return_null=1:quarantine_size_mb=4:malloc_context_size=0:"       \
    "detect_stack_use_after_return=0"

/* The harness finds the deadlocks that can really happen, ends with a thread still there, and reads
 * frames as ASan prints them. */
#define LF_TSAN_OPTIONS                                                                            \
    "halt_on_error=1:allocator_may_return_null=1:detect_deadlocks=0:report_thread_leaks=0:"        \
    "report_signal_unsafe=0:atexit_sleep_ms=0:stack_trace_format='    #%n %p %F %L':"

/* Sanitizers read their options once, at start-up, so a command begins by running itself anew. */
typedef enum lf_diagnostics {
    LF_AS_STARTED,
    LF_QUICK, /* no symbols and no allocation stacks */
    LF_FULL
} lf_diagnostics;

bool lf_has_sanitizer(void);
/* Returns only in a process that has these diagnostics. */
void lf_restart_with(lf_diagnostics diagnostics, char **argv);

extern bool lf_has_full_diagnostics;

/* Undoes what a parent may have passed on, and would stop us from waiting for children or timing
 * them: an ignored SIGCHLD, and blocked signals. */
void lf_reset_signals(void);
/* Has `last_words` called if the process crashes; or with NULL, nothing. */
void lf_on_crash(void (*last_words)(void));
/* Ctrl-C and SIGTERM then only set lf_interrupted. */
void lf_catch_interrupts(void);
extern volatile sig_atomic_t lf_interrupted;

/* The child gets `orphan_signal` when we die, ignores Ctrl-C and SIGTERM, and has `log` as its
 * standard error. */
pid_t lf_fork(int orphan_signal, int log);
int lf_wait(pid_t child);

/* Runs a command, with no shell, for at most `seconds`. With a NULL `program`, it is this
 * executable. Returns the wait status. All that it prints goes to `log`. */
int lf_run_command(const char *program, const char *const *argv, int log, unsigned seconds);

/* What to execute for a fresh process like this one. A launcher puts its own path here. */
extern const char *lf_self;
/* The same with no links in it, for the caller to free. */
char *lf_own_path(void);

void *lf_map_shared(size_t size);
/* A file in memory that children append to. */
int lf_open_log(void);
void lf_clear_log(int log);
char *lf_read_log(int log); /* its last megabyte; the caller frees it */
double lf_now(void);

#endif
