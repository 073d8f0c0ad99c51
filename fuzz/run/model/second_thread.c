#include "run/model/second_thread.h"

#include "run/model/state.h"
#include "run/model/stop.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>

static pthread_t second;
static bool is_there;
static int processor; /* that it is tied to */
/* TSan sees these, so that only what happens between them can race. */
static sem_t started, finished;
static void (*job)(unsigned thread); /* NULL to end it */

static void do_job(void) {
    job(1);
}

static void *serve(void *unused) {
    void (*const attached)(void (*)(void)) = lf_tested_abilities.nature.attached;
    while (sem_wait(&started) == 0 && job != NULL) {
        lf_enter_turns(1);
        if (attached != NULL) {
            attached(do_job);
        } else {
            do_job();
        }
        lf_leave_turns();
        sem_post(&finished);
    }
    if (attached != NULL) {
        attached(NULL);
    }
    return unused;
}

static void start(void) {
    sigset_t for_main_thread;
    sigset_t before;
    sigemptyset(&for_main_thread);
    sigaddset(&for_main_thread, SIGALRM);
    sigaddset(&for_main_thread, SIGTERM);
    sem_init(&started, 0, 0);
    sem_init(&finished, 0, 0);
    pthread_sigmask(SIG_BLOCK, &for_main_thread, &before);
    if (pthread_create(&second, NULL, serve, NULL) != 0) {
        lf_give_up("cannot start a second thread");
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    is_there = true;
    processor = -1;
}

static void wait_by(void (*wait)(void)) {
    if (lf_tested_abilities.nature.detached != NULL) {
        lf_tested_abilities.nature.detached(wait);
    } else {
        wait();
    }
}

static void end(void) {
    job = NULL;
    sem_post(&started);
    pthread_join(second, NULL);
    is_there = false;
}

void lf_end_second_thread(void) {
    if (is_there) {
        wait_by(end);
    }
}

/* On one processor, to pass the turn is a plain switch. To wake another takes many times as long.
 */
static void share_processor(void) {
    const int current = sched_getcpu();
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET((size_t)current, &only);
    if (processor != current) {
        pthread_setaffinity_np(second, sizeof only, &only);
        processor = current;
    }
    sched_setaffinity(0, sizeof only, &only);
}

static void finish(void) {
    lf_leave_turns();
    while (sem_wait(&finished) != 0) {
    }
}

void lf_run_on_two_threads(void (*work)(unsigned thread), const lf_schedule schedules[LF_THREADS]) {
    if (!is_there) {
        start();
    }
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    share_processor();
    job = work;
    lf_begin_turns(schedules);
    lf_enter_turns(0);
    sem_post(&started);
    work(0);
    wait_by(finish);
    lf_end_turns();
    sched_setaffinity(0, sizeof allowed, &allowed);
}
