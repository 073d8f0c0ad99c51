/* A spare: a sleeping copy of a worker, which takes its place if it fails. That costs a fork, where
 * a new engine would have to run the whole corpus again. */
#ifndef LISTFUZZ_SPARE_H
#define LISTFUZZ_SPARE_H

#include <sys/types.h>

/* In shared memory. Starts all zero. */
typedef struct lf_spare {
    volatile pid_t pid; /* or 0 */
    volatile pid_t woken;
} lf_spare;

/* In a worker: replaces its spare. Returns false there, and true in the spare once that is woken.
 */
bool lf_leave_spare(lf_spare *spare, pid_t supervisor);

/* In the supervisor, which must reap orphans; and only once the worker has ended. The first returns
 * the spare's process, or 0. */
pid_t lf_wake_spare(lf_spare *spare);
void lf_dismiss_spare(lf_spare *spare);

#endif
