#include "run/model/turns.h"

#include "run/model/state.h"
#include "run/model/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    NONE = -1,
    POLL_NANOSECONDS = 200000,
    /* Of processor time, so that a busy machine makes no difference. */
    SPIN_NANOSECONDS = 2000000,
    MOST_LOCKS = 64
};

typedef struct thread {
    lf_schedule schedule; /* what is left of it */
    _Atomic pid_t id;     /* 0 until it has entered */
    clockid_t clock;
    atomic_bool has_left;
    bool awaits_lock; /* and none has been released since it last tried */
    lf_place place;
    lf_numbers numbers;
} thread;

bool lf_are_turns_on;
static thread_local int self = NONE;
static thread threads[LF_THREADS];
static atomic_int holder;
static atomic_uint moves; /* by the holder, through the harness */
static atomic_bool is_seized;
static uint32_t interrupted_step;
static const void *locks[MOST_LOCKS]; /* that the two hold */
static size_t lock_count;

[[gnu::weak]] extern const uint8_t __start___sancov_cntrs[], __stop___sancov_cntrs[];
[[gnu::weak]] void __tsan_init(void);
[[gnu::weak]] void AnnotateBenignRaceSized(const char *file, int line, const void *start,
                                           size_t size, const char *description);

/* The TSan of clang 14 watches the coverage counters too. */
[[gnu::constructor]] static void excuse_counters(void) {
    const size_t count = (size_t)(__stop___sancov_cntrs - __start___sancov_cntrs);
    if (AnnotateBenignRaceSized && count > 0) {
        AnnotateBenignRaceSized(__FILE__, __LINE__, __start___sancov_cntrs, count, "coverage");
    }
}

void lf_begin_turns(const lf_schedule schedules[LF_THREADS]) {
    for (size_t i = 0; i < LF_THREADS; i++) {
        threads[i] = (thread){schedules[i], .place = lf_options.progress->place};
    }
    holder = 0;
    interrupted_step = UINT32_MAX;
    lock_count = 0;
    lf_are_turns_on = true;
}

void lf_end_turns(void) {
    lf_are_turns_on = false;
}

uint32_t lf_interrupted_step(void) {
    return interrupted_step;
}

void lf_keep_place(void) {
    threads[self].place = lf_options.progress->place;
    threads[self].numbers = lf_options.progress->numbers;
}

static void restore_place(void) {
    lf_options.progress->place = threads[self].place;
    lf_options.progress->numbers = threads[self].numbers;
}

void lf_seize_turn(void) {
    if (self != NONE) {
        is_seized = true;
        holder = self;
        restore_place();
    }
}

/* ---- Waiting ---- */

/* By system calls, because TSan would take a descriptor for synchronisation. */
static bool is_asleep(pid_t id) {
    char text[64];
    *lf_write_decimal(text, id) = '\0';
    const long folder = syscall(SYS_openat, AT_FDCWD, "/proc/self/task", O_RDONLY | O_CLOEXEC);
    const long task = syscall(SYS_openat, folder, text, O_RDONLY | O_CLOEXEC);
    const long file = syscall(SYS_openat, task, "stat", O_RDONLY | O_CLOEXEC);
    long end = syscall(SYS_read, file, text, sizeof text);
    syscall(SYS_close, file);
    syscall(SYS_close, task);
    syscall(SYS_close, folder);
    /* As in "1234 (name) S 1200". */
    while (end > 2 && text[end - 3] != ')') {
        end--;
    }
    return end > 2 && text[end - 1] == 'S';
}

static int64_t processor_time(const thread *other) {
    struct timespec used = {0};
    syscall(SYS_clock_gettime, other->clock, &used);
    return (int64_t)used.tv_sec * 1000000000 + used.tv_nsec;
}

static void wait_for_holder(void) {
    const int error = errno; /* the subject may be about to read it */
    const thread *other = &threads[!self];
    unsigned moves_seen = moves;
    int64_t since = -1; /* the other's processor time, at a look after its last move */
    while (holder != self) {
        syscall(SYS_futex, &holder, FUTEX_WAIT_PRIVATE, !self,
                &(struct timespec){.tv_nsec = POLL_NANOSECONDS});
        /* TSan delivers the watchdog's signal only in a call that it intercepts. */
        clock_gettime(CLOCK_MONOTONIC, &(struct timespec){0});
        if (holder == self || other->id == 0 || is_seized || moves != moves_seen) {
            moves_seen = moves;
            since = -1;
            continue;
        }
        const int64_t now = processor_time(other);
        since = since < 0 ? now : since;
        if ((is_asleep(other->id) || now - since > SPIN_NANOSECONDS) && moves == moves_seen) {
            holder = self;
        }
    }
    restore_place();
    errno = error;
}

void lf_wait_until_turn(void) {
    if (self == NONE) {
        return;
    }
    /* This comes first, so that the other does not take a turn that is being used. */
    moves++;
    if (holder != self) {
        wait_for_holder();
    }
}

static void pass_turn(void) {
    holder = !self;
    syscall(SYS_futex, &holder, FUTEX_WAKE_PRIVATE, 1);
}

void lf_enter_turns(unsigned number) {
    self = (int)number;
    pthread_getcpuclockid(pthread_self(), &threads[self].clock);
    threads[self].id = gettid();
    lf_wait_until_turn();
}

void lf_leave_turns(void) {
    lf_wait_until_turn();
    threads[self].has_left = true; // NOLINT(clang-analyzer-security.ArrayBound): it has entered
    pass_turn();
    self = NONE;
}

bool lf_give_way(void) {
    lf_wait_until_turn();
    if (self == NONE || threads[!self].has_left) {
        return false;
    }
    pass_turn();
    wait_for_holder();
    return true;
}

void lf_count_chance(void) {
    lf_wait_until_turn();
    uint32_t *chances = self != NONE ? threads[self].schedule.chances : (uint32_t[2]){0};
    uint32_t *next = chances[0] != 0 ? &chances[0] : &chances[1];
    if (*next != 0 && --*next == 0) {
        interrupted_step =
            interrupted_step == UINT32_MAX ? threads[self].place.step : interrupted_step;
        lf_give_way();
    }
}

/* ---- Locks ---- */

static size_t place_of_lock(const void *lock) {
    size_t place = 0;
    while (place < lock_count && locks[place] != lock) {
        place++;
    }
    return place;
}

static void note_lock_taken(const void *lock) {
    lf_wait_until_turn();
    if (self != NONE && lock_count < MOST_LOCKS) {
        locks[lock_count++] = lock;
    }
}

/* A thread that tries in a loop would never get the lock unless the other ran. */
int lf_try_lock(void *lock, int (*try)(void *lock)) {
    lf_offer_turn();
    const int result = try(lock);
    if (result == 0) {
        note_lock_taken(lock);
    } else if (result == EBUSY) {
        lf_give_way();
    }
    return result;
}

int lf_release_lock(void *lock, int (*unlock)(void *lock)) {
    lf_take_turn();
    const int result = unlock(lock);
    lf_wait_until_turn();
    if (self != NONE && place_of_lock(lock) < lock_count) {
        const size_t place = place_of_lock(lock);
        locks[place] = locks[--lock_count];
        threads[0].awaits_lock = threads[1].awaits_lock = false;
    }
    lf_count_chance();
    return result;
}

[[noreturn]] static void fail_by_deadlock(void) {
    char text[160];
    char *end = text;
    for (int i = 0; i < LF_THREADS; i++) {
        const bool has_place = lf_running.program != NULL;
        end += sprintf(end, "%sthread %d %s%s%.32s", i > 0 ? ", and " : "", i + 1,
                       threads[i].has_left ? "has kept the lock" : "waits for a lock",
                       !has_place            ? ""
                       : threads[i].has_left ? " after "
                                             : " in ",
                       has_place ? lf_entry_name(lf_entry_at(&threads[i].place)) : "");
    }
    lf_violation violation;
    lf_violate(&violation, LF_CHECK_DEADLOCK, "threads that finish", "==", LF_THREADS, 0);
    lf_fail_with(&violation, (lf_claim){0},
                 (lf_found){.text = text, .expected = "both threads finish"});
}

/* TSan holds signals back from a thread that waits for a lock, and the watchdog works by one. */
static int wait_for_lock(void *lock, int (*try)(void *lock), int (*block)(void *lock)) {
    int result;
    while ((result = __tsan_init ? try(lock) : block(lock)) == EBUSY) {
        usleep(POLL_NANOSECONDS / 1000);
    }
    return result;
}

int lf_take_lock(void *lock, int (*try)(void *lock), int (*block)(void *lock)) {
    if (self == NONE) {
        return wait_for_lock(lock, try, block);
    }
    lf_count_chance();
    int result;
    while ((result = try(lock)) == EBUSY && place_of_lock(lock) < lock_count) {
        threads[self].awaits_lock = true;
        if (threads[!self].awaits_lock || !lf_give_way()) {
            fail_by_deadlock();
        }
    }
    threads[self].awaits_lock = false;
    /* If it is still busy, a third thread has it. */
    result = result == EBUSY ? wait_for_lock(lock, try, block) : result;
    if (result == 0) {
        note_lock_taken(lock);
    }
    return result;
}
