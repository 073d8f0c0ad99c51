/* The containers beside this file are sound, but for the defect that $PLANTED names. */
#ifndef LISTFUZZ_PLANTED_H
#define LISTFUZZ_PLANTED_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static inline bool planted(const char *defect) {
    static const char *chosen;
    if (chosen == NULL) {
        const char *name = getenv("PLANTED");
        chosen = name != NULL ? name : "";
    }
    return strcmp(chosen, defect) == 0;
}

#endif
