#include "campaign/watchdog.h"

#include "campaign/coverage.h"
#include "campaign/process.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

[[gnu::weak]] void __sanitizer_print_stack_trace(void);

enum { TICKS_PER_SECOND = 25, SLOTS_PER_PATIENCE = 100000, KILOBYTES_PER_SECOND = 512 << 10 };

static lf_watched *watched;
static void (*stop_process)(void);

/* As things stood when the running step was first seen. */
static struct {
    uint32_t heartbeat;
    double seconds;
    long kilobytes;
    unsigned ticks_asleep; /* since then */
} step;

static double processor_seconds(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

/* Since the last call. A process that keeps yielding on a busy machine also gets little processor
 * time, but it is switched out while it could run, and a sleeper is not. */
static bool has_only_slept(const struct rusage *now) {
    static struct rusage before;
    const bool slept = now->ru_nvcsw > before.ru_nvcsw && now->ru_nivcsw == before.ru_nivcsw;
    before = *now;
    return slept;
}

/* A sanitizer that is writing a report sleeps while its symboliser works, which is no hang. */
static bool waits_for_a_child(void) {
    siginfo_t child;
    return lf_has_full_diagnostics && waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) == 0;
}

static void look(void) {
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    const bool slept = has_only_slept(&usage);
    lf_progress *progress = &watched->progress;
    if (!watched->running || progress->displaying || progress->heartbeat != step.heartbeat) {
        step.heartbeat = progress->heartbeat;
        step.seconds = processor_seconds();
        step.kilobytes = usage.ru_maxrss;
        step.ticks_asleep = 0;
        return;
    }
    step.ticks_asleep += slept && !waits_for_a_child();
    const double patience =
        watched->patience * (1 + (double)progress->load / (double)SLOTS_PER_PATIENCE);
    const double allowed_kilobytes = patience * (double)KILOBYTES_PER_SECOND;
    const double kilobytes = (double)(usage.ru_maxrss - step.kilobytes);
    watched->was_asleep = step.ticks_asleep > watched->patience * (double)TICKS_PER_SECOND;
    if (processor_seconds() - step.seconds > patience || kilobytes > allowed_kilobytes ||
        watched->was_asleep) {
        /* A loop that allocates may run out of time first. */
        progress->hogged = kilobytes > allowed_kilobytes / 8;
        watched->hung = true;
        if (__sanitizer_print_stack_trace) {
            __sanitizer_print_stack_trace();
        }
        stop_process();
    }
}

static void tick(int number) {
    (void)number;
    const int error = errno; /* the subject may be about to read it */
    look();
    errno = error;
}

static void set_timer(suseconds_t microseconds) {
    const struct timeval period = {.tv_usec = microseconds};
    setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
}

void lf_start_watchdog(lf_watched *shared, void (*stop)(void)) {
    watched = shared;
    stop_process = stop;
    step.heartbeat = ~shared->progress.heartbeat;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = tick, .sa_flags = SA_RESTART}, NULL);
    set_timer(1000000 / TICKS_PER_SECOND);
}

void lf_stop_watchdog(void) {
    set_timer(0);
    signal(SIGALRM, SIG_DFL);
}

void lf_leave(void) {
    lf_note_coverage();
    _exit(1);
}
