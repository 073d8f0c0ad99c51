/* Ends a process whose step makes no progress, or takes memory without end. It goes by processor
 * time and by real sleep, so that a busy machine raises no false alarm. */
#ifndef LISTFUZZ_WATCHDOG_H
#define LISTFUZZ_WATCHDOG_H

#include "run/model/progress.h"

#define LF_PATIENCE 2.0       /* seconds for one step, and more on very long lists */
#define LF_SHORT_PATIENCE 0.1 /* while shrinking a hang, which is then confirmed in full */

/* What a child leaves behind in shared memory. */
typedef struct lf_watched {
    lf_progress progress;
    volatile double patience;
    volatile bool running; /* a program, as opposed to waiting for one */
    volatile bool hung;
    volatile bool was_asleep; /* when it hung */
    volatile bool crashed;    /* so any verdict is from the autopsy */
} lf_watched;

/* `stop` is called from a signal handler, with the verdict in `shared`, and must not return. */
void lf_start_watchdog(lf_watched *shared, void (*stop)(void));
void lf_stop_watchdog(void);
/* Exits with 1, as a child does once its verdict is in shared memory. */
[[noreturn]] void lf_leave(void);

#endif
