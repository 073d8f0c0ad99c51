#include "run/model/progress.h"

#include <string.h>

void lf_add_counters(lf_counters *total, const lf_counters *more) {
    enum { COUNTS = sizeof(lf_counters) / sizeof(uint64_t) };
    uint64_t sums[COUNTS];
    uint64_t terms[COUNTS];
    memcpy(sums, total, sizeof sums);
    memcpy(terms, more, sizeof terms);
    for (size_t i = 0; i < COUNTS; i++) {
        sums[i] += terms[i];
    }
    memcpy(total, sums, sizeof sums);
}

uint64_t lf_count_declined(const lf_counters *counters) {
    uint64_t count = 0;
    for (lf_op op = 0; op < LF_OPS; op++) {
        count += counters->declined[op];
    }
    return count;
}
