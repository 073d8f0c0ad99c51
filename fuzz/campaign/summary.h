/* What a campaign prints for people to read. */
#ifndef LISTFUZZ_SUMMARY_H
#define LISTFUZZ_SUMMARY_H

#include "campaign/state.h"

void lf_print_start(const lf_campaign *campaign);
void lf_print_progress(const lf_campaign *campaign, const lf_counters *so_far);
/* A line on standard output, at once. */
[[gnu::format(printf, 1, 2)]] void lf_announce(const char *format, ...);
/* The same, and it stays in the reports. */
[[gnu::format(printf, 2, 3)]] void lf_note(lf_campaign *campaign, const char *format, ...);
void lf_announce_finding(const lf_finding *finding);
void lf_print_summary(const lf_campaign *campaign);

/* The parts that the reports have too. */
void lf_print_defect(FILE *out, const lf_campaign *campaign, const lf_finding *leader);
void lf_print_never_entered(FILE *out, const lf_campaign *campaign, size_t most);
void lf_print_totals(FILE *out, const lf_campaign *campaign);
void lf_print_steering(FILE *out, const lf_campaign *campaign); /* nothing, if there was none */
/* Such as "2 new defects (5 signatures), 1 known". */
lf_words lf_verdict_of(const lf_campaign *campaign);
/* Why the verdict is not to be trusted, or NULL. */
const char *lf_why_unfinished(const lf_campaign *campaign);

#endif
