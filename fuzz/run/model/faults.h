/* Which of the subject's allocations fail: the one that a program names, and any over the cap. */
#ifndef LISTFUZZ_FAULTS_H
#define LISTFUZZ_FAULTS_H

#include "program/trace.h"

/* Refusing here, and not in the sanitizer, makes absurd sizes cheap and alike in every build. */
enum { LF_ALLOCATION_CAP = 64 << 20 };

#define LF_ALLOCATIONS_ESCAPE                                                                      \
    "`survives_no_memory` needs the list's allocations to reach the harness, and they do not. "    \
    "Link its library statically, give that lf_malloc, or leave the field out"

/* Of one call. */
typedef struct lf_faults {
    lf_fault fault;
    lf_call
        *traced; /* the call in the trace, which must show a fault that ends in a crash; or NULL */
    uint32_t allocations;
    uint32_t unseen; /* allocations that went past the harness */
    size_t bytes;    /* that it has asked for in all */
    int pauses;
    bool fired;
    bool refused; /* a request was over the cap */
} lf_faults;

/* Makes `faults` the ones in force, NULL for none, and returns those that were. */
lf_faults *lf_faults_swap(lf_faults *faults);
/* For an allocation that has been made without asking lf_may_allocate. */
void lf_note_unseen_allocation(size_t size);

#endif
