/* Reads what a sanitizer printed as a process died. */
#ifndef LISTFUZZ_CRASH_H
#define LISTFUZZ_CRASH_H

#include "campaign/words.h"

#include <stdint.h>

/* Such as "heap-use-after-free", or "" if there is no report. A sanitizer reports a signal too, and
 * `is_signal` then says so. */
lf_words lf_crash_name(const char *report, bool *is_signal);
/* Tells crashes in different code apart, with no need for symbols. It means something only for a
 * report from this process or a fork of it. */
uint64_t lf_crash_mark(const char *report);

/* Where the subject's code went wrong. All are "" if the report has no symbols for that. */
typedef struct lf_site {
    lf_words function;
    lf_words caller;
    lf_words line; /* as "list.c:12" */
} lf_site;

lf_site lf_crash_site(const char *report);

#endif
