/* How a failed check ends a process that an engine runs. */
#ifndef LISTFUZZ_ASSERTION_H
#define LISTFUZZ_ASSERTION_H

/* Reports on stderr and aborts. ClusterFuzz and libFuzzer's -minimize_crash take two reports for
 * one crash exactly when both `check` and `op` are the same, so neither may hold a value or an
 * address. `describe` is called with `context` to print the rest, such as the program. */
[[noreturn]] void lf_abort_on_check(const char *check, const char *op,
                                    void (*describe)(const void *context), const void *context);

#endif
