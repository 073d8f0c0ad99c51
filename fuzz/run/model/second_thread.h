/* The thread that runs beside the main one. It is made on first use, and then kept. */
#ifndef LISTFUZZ_SECOND_THREAD_H
#define LISTFUZZ_SECOND_THREAD_H

#include "run/model/turns.h"

/* Calls `work` with 0 here and with 1 there, by turns, and returns once both are done. */
void lf_run_on_two_threads(void (*work)(unsigned thread), const lf_schedule schedules[LF_THREADS]);
/* Before a fork, whose child would not have it, and which TSan allows only with one thread. */
void lf_end_second_thread(void);

#endif
