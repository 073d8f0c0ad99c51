/* With the linker's --wrap, makes a subject's locks and yields chances for a thread to give way. */
#include "run/model/turns.h"

/* Each function takes a pointer to its lock, whose type is nothing to us. */
#define DECLARE(function)                                                                          \
    int __real_##function(void *lock);                                                             \
    int __wrap_##function(void *lock)

#define WRAP_LOCKING(block, try)                                                                   \
    DECLARE(block);                                                                                \
    DECLARE(try);                                                                                  \
    int __wrap_##block(void *lock) {                                                               \
        return lf_take_lock(lock, __real_##try, __real_##block);                                   \
    }                                                                                              \
    int __wrap_##try(void *lock) {                                                                 \
        return lf_try_lock(lock, __real_##try);                                                    \
    }

#define WRAP_UNLOCKING(unlock)                                                                     \
    DECLARE(unlock);                                                                               \
    int __wrap_##unlock(void *lock) {                                                              \
        return lf_release_lock(lock, __real_##unlock);                                             \
    }

WRAP_LOCKING(pthread_mutex_lock, pthread_mutex_trylock)
WRAP_UNLOCKING(pthread_mutex_unlock)
WRAP_LOCKING(pthread_rwlock_rdlock, pthread_rwlock_tryrdlock)
WRAP_LOCKING(pthread_rwlock_wrlock, pthread_rwlock_trywrlock)
WRAP_UNLOCKING(pthread_rwlock_unlock)
WRAP_LOCKING(pthread_spin_lock, pthread_spin_trylock)
WRAP_UNLOCKING(pthread_spin_unlock)

int __real_sched_yield(void);
int __wrap_sched_yield(void);

int __wrap_sched_yield(void) {
    return lf_give_way() ? 0 : __real_sched_yield();
}
