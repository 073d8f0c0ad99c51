#include "campaign/spare.h"

#include "campaign/process.h"
#include "run/model/second_thread.h"

#include <sys/prctl.h>
#include <unistd.h>

/* The signal comes when it is woken, and when either of the two who may be its parent ends. */
static void sleep_until_woken(const lf_spare *spare, const sigset_t *alarm_call, pid_t worker,
                              pid_t supervisor) {
    prctl(PR_SET_PDEATHSIG, SIGUSR1);
    for (int number; spare->woken != getpid(); sigwait(alarm_call, &number)) {
        if (getppid() != worker && getppid() != supervisor) {
            _exit(0);
        }
    }
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

bool lf_leave_spare(lf_spare *spare, pid_t supervisor) {
    lf_dismiss_spare(spare);
    sigset_t alarm_call;
    sigemptyset(&alarm_call);
    sigaddset(&alarm_call, SIGUSR1);
    sigprocmask(SIG_BLOCK, &alarm_call, NULL);
    const pid_t worker = getpid();
    lf_end_second_thread();
    const pid_t child = fork();
    if (child == 0) {
        sleep_until_woken(spare, &alarm_call, worker, supervisor);
        return true;
    }
    spare->pid = child > 0 ? child : 0;
    return false;
}

pid_t lf_wake_spare(lf_spare *spare) {
    const pid_t pid = spare->woken = spare->pid;
    spare->pid = 0;
    if (pid != 0) {
        kill(pid, SIGUSR1);
    }
    return pid;
}

void lf_dismiss_spare(lf_spare *spare) {
    const pid_t pid = spare->pid;
    spare->pid = 0;
    if (pid != 0) {
        kill(pid, SIGKILL);
        lf_wait(pid);
    }
}
