/* The ways in which a program ends early. */
#ifndef LISTFUZZ_STOP_H
#define LISTFUZZ_STOP_H

#include "checks.h"
#include "program/trace.h"

/* What was found, where the violation's number does not tell it. At most one of the first two
 * is set. */
typedef struct lf_found {
    const void *slot;
    const char *text;
    const char *expected; /* besides: words in place of those that the violation would give */
} lf_found;

/* The claim needs only its kind and its ids: the rest comes from the violation and the run. */
[[noreturn]] void lf_fail(const lf_violation *violation, lf_claim claim);
[[noreturn]] void lf_fail_with(const lf_violation *violation, lf_claim claim, lf_found found);
/* Both hand the failure to this, which puts it into words and does not return. */
extern void (*lf_failure_handler)(const lf_violation *violation, lf_claim claim, lf_found found);

/* For a subject that takes more blocks or bytes than any program needs. */
[[noreturn]] void lf_stop_hog(void);

/* These two say that the fault is not the subject's, and exit with 2. */
[[noreturn]] void lf_give_up(const char *message);
[[noreturn]] void lf_adapter_mistake(const char *message);

#endif
