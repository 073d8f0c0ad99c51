/* Code with coverage counters announces them to the first runtime that it finds. Where a
 * sanitizer's was there before the harness, libFuzzer never hears of them. */
#ifndef LISTFUZZ_CPYTHON_COUNTERS_H
#define LISTFUZZ_CPYTHON_COUNTERS_H

/* In that case, gives libFuzzer the counters of all that has been loaded. */
void reclaim_counters(void);

#endif
