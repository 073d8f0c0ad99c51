/* As wrap_locks.c, for the mutex of C11. TSan does not know that one, and has to be told. */
#include "run/model/turns.h"

#include <errno.h>
#include <threads.h>

[[gnu::weak]] void __tsan_acquire(void *address);
[[gnu::weak]] void __tsan_release(void *address);

typeof(mtx_lock) __real_mtx_lock, __wrap_mtx_lock, __real_mtx_trylock, __wrap_mtx_trylock,
    __real_mtx_unlock, __wrap_mtx_unlock;
typeof(mtx_timedlock) __real_mtx_timedlock, __wrap_mtx_timedlock;
typeof(cnd_wait) __real_cnd_wait, __wrap_cnd_wait;
typeof(cnd_timedwait) __real_cnd_timedwait, __wrap_cnd_timedwait;

static int acquired(void *lock, bool is_held, int result) {
    if (is_held && __tsan_acquire) {
        __tsan_acquire(lock);
    }
    return result;
}

static mtx_t *releasing(void *lock) {
    if (__tsan_release) {
        __tsan_release(lock);
    }
    return lock;
}

static int block(void *lock) {
    const int result = __real_mtx_lock(lock);
    return acquired(lock, result == thrd_success, result);
}

static int try(void *lock) {
    const int result = __real_mtx_trylock(lock);
    return acquired(lock, result == thrd_success, result == thrd_busy ? EBUSY : result);
}

static int unlock(void *lock) {
    return __real_mtx_unlock(releasing(lock));
}

int __wrap_mtx_lock(mtx_t *lock) {
    return lf_take_lock(lock, try, block);
}

int __wrap_mtx_trylock(mtx_t *lock) {
    const int result = lf_try_lock(lock, try);
    return result == EBUSY ? thrd_busy : result;
}

int __wrap_mtx_unlock(mtx_t *lock) {
    return lf_release_lock(lock, unlock);
}

int __wrap_mtx_timedlock(mtx_t *restrict lock, const struct timespec *restrict deadline) {
    const int result = __real_mtx_timedlock(lock, deadline);
    return acquired(lock, result == thrd_success, result);
}

int __wrap_cnd_wait(cnd_t *condition, mtx_t *lock) {
    return acquired(lock, true, __real_cnd_wait(condition, releasing(lock)));
}

int __wrap_cnd_timedwait(cnd_t *restrict condition, mtx_t *restrict lock,
                         const struct timespec *restrict deadline) {
    return acquired(lock, true, __real_cnd_timedwait(condition, releasing(lock), deadline));
}
