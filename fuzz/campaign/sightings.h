/* Counts failures by their symptom, in memory that `run` and its workers share. To shrink every one
 * would use up the run, so only ever fewer of those with one symptom get a close look. */
#ifndef LISTFUZZ_SIGHTINGS_H
#define LISTFUZZ_SIGHTINGS_H

#include <stdint.h>

typedef struct lf_sighting {
    uint64_t symptom; /* 0 in an unused entry */
    uint64_t hits, last_look, next_look;
    /* Only for `run` itself. */
    struct lf_finding *finding; /* that it last turned out to be */
    uint64_t counted;           /* the hits that some finding has been given */
} lf_sighting;

enum { LF_MAX_SIGHTINGS = 4096 };

/* Starts all zero. */
typedef struct lf_sightings {
    lf_sighting each[LF_MAX_SIGHTINGS];
} lf_sightings;

/* NULL if it has not been seen. */
lf_sighting *lf_find_sighting(lf_sightings *sightings, uint64_t symptom);
/* Finds it or adds it. Only `run` itself may. */
lf_sighting *lf_add_sighting(lf_sightings *sightings, uint64_t symptom);
/* Whether the next hit needs a close look. */
bool lf_is_due(const lf_sighting *sighting);
/* From 1 up, as it is seen more often and so is worth less to see again. It may be NULL. */
unsigned lf_staleness(const lf_sighting *sighting);
/* After a look, which was `useful` if it showed something new. */
void lf_plan_next_look(lf_sighting *sighting, bool useful);
/* For a failure that costs a worker each time, until a look shows how to keep clear of it. */
void lf_hasten_next_look(lf_sighting *sighting);

#endif
