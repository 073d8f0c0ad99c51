/* The orders in which the steps of two threads can come, each thread's keeping its own. */
#ifndef LISTFUZZ_ORDERS_H
#define LISTFUZZ_ORDERS_H

#include "run/model/frame.h"

enum { LF_MAX_PARTS = LF_THREADS * LF_MAX_IN_THREAD };

/* The steps of a join, the first thread's first. Their numbers are fixed before any runs. */
typedef struct lf_parts {
    lf_frame frames[LF_MAX_PARTS];
    lf_id results[LF_MAX_PARTS]; /* the items that they gave */
    size_t count, in_first_thread;
} lf_parts;

/* One that in some order would be a call that the subject forbids; or their count. */
size_t lf_find_forbidden_part(const lf_parts *parts);

/* Before the threads run: returns whether all parts are promised to be atomic, and if so notes what
 * the lists hold. */
bool lf_note_start(const lf_parts *parts);
/* Once the model has adopted what they left: fails the run unless some order gives that, and the
 * same results. */
void lf_require_an_order(const lf_parts *parts);

#endif
