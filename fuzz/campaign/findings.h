/* The findings of a run, one for each signature, and the defects that they come to. No I/O. */
#ifndef LISTFUZZ_FINDINGS_H
#define LISTFUZZ_FINDINGS_H

#include "campaign/clues.h"

typedef struct lf_finding {
    lf_words signature;
    lf_words headline;
    lf_failure failure;
    lf_program program; /* shrunk */
    lf_site site;
    lf_clues clues;
    bool reproduces;
    bool is_listed;     /* a program in known/ stands for it */
    char **regressions; /* the paths of those that fail in this way */
    size_t regression_count;
    bool saved;                /* its folder could be written */
    const char *no_reproducer; /* why, or NULL if it has one */
    lf_words race_record;      /* how often that failed, for a race; or "" */
    double found_after;        /* seconds */
    uint64_t hits;

    /* Kept up to date by lf_group_findings. */
    bool known;                      /* it fails no run */
    const struct lf_finding *leader; /* the simplest finding of its defect, which names that */
    struct lf_finding *next;
} lf_finding;

/* The finding that the candidate is another case of, or NULL. */
lf_finding *lf_find_finding(lf_finding *findings, const lf_finding *candidate);
/* Takes over the candidate's program, and gives it a signature that no other finding has. */
lf_finding *lf_add_finding(lf_finding **findings, const lf_finding *candidate);
void lf_add_regression(lf_finding *finding, const char *path);
/* After any change: works out which are known, and which are one defect. */
void lf_group_findings(lf_finding *findings);
void lf_free_findings(lf_finding *findings);

typedef struct lf_tally {
    size_t new_defects, new_signatures, known_defects;
} lf_tally;

lf_tally lf_tally_findings(const lf_finding *findings);

#endif
