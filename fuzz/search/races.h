/* Writes programs that have threads, and takes the threads out of one. */
#ifndef LISTFUZZ_RACES_H
#define LISTFUZZ_RACES_H

#include "search/style.h"

/* Both need a palette with ops for threads. The first replaces the program by a row of joins, each
 * on fresh lists. */
void lf_generate_races(lf_style *style, lf_program *program);
/* Has a second thread change the list that each call is given, in place of any callback or fault.
 */
void lf_race_calls(lf_style *style, lf_program *program);

/* Of a shrunk program: the step whose op most likely lacks a lock; or the program's length, if it
 * has no two threads. */
size_t lf_suspect_in_race(const lf_program *shrunk);

enum { LF_ORDERS = 1 << LF_THREADS * LF_MAX_IN_THREAD };

/* Puts the steps of each join in a row on one thread. `order` has a bit for each turn, which is set
 * for the second thread. False unless it is one of the orders of the last join. */
bool lf_serialise(const lf_program *program, unsigned order, lf_program *serial);

#endif
