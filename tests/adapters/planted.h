/* The containers beside this file are sound, but for the defect that $PLANTED names. */
#ifndef LISTFUZZ_PLANTED_H
#define LISTFUZZ_PLANTED_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static const char *chosen_defect;

/* Before any thread starts. */
__attribute__((constructor)) static void choose_defect(void) {
    chosen_defect = getenv("PLANTED");
}

static inline bool planted(const char *defect) {
    return chosen_defect != NULL && strcmp(chosen_defect, defect) == 0;
}

#endif
