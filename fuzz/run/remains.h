/* Judges what a program leaves behind. Most of that shows only as the program is repeated. */
#ifndef LISTFUZZ_REMAINS_H
#define LISTFUZZ_REMAINS_H

#include "checks.h"
#include "program/trace.h"

typedef struct lf_remains {
    bool intact; /* the dead and the guard bytes are untouched, or else: */
    lf_violation violation;
    lf_claim claim;
    int64_t blocks;
    int64_t lost_owners; /* of the constants of an interpreter */
} lf_remains;

typedef lf_remains lf_rerun(void);

/* Returns only if every check holds, with the work that that took to show, in runs. */
unsigned lf_judge_remains(lf_remains *left, lf_rerun *run_again);

#endif
