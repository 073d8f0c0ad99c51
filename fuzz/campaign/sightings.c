#include "campaign/sightings.h"

#include <stddef.h>

enum { BACKOFF = 8, MOST_STALENESS = 4 };

/* The entry that has the symptom, or else the first unused one. The last one is used again and
 * again, so that a new symptom always gets a look. */
static lf_sighting *entry_for(lf_sightings *sightings, uint64_t symptom) {
    lf_sighting *entry = sightings->each;
    while (entry->symptom != 0 && entry->symptom != symptom &&
           entry < sightings->each + LF_MAX_SIGHTINGS - 1) {
        entry++;
    }
    return entry;
}

lf_sighting *lf_find_sighting(lf_sightings *sightings, uint64_t symptom) {
    lf_sighting *entry = entry_for(sightings, symptom);
    return entry->symptom == symptom ? entry : NULL;
}

lf_sighting *lf_add_sighting(lf_sightings *sightings, uint64_t symptom) {
    lf_sighting *entry = entry_for(sightings, symptom);
    if (entry->symptom != symptom) {
        *entry = (lf_sighting){.symptom = symptom};
    }
    return entry;
}

bool lf_is_due(const lf_sighting *sighting) {
    return sighting == NULL || sighting->hits + 1 >= sighting->next_look;
}

unsigned lf_staleness(const lf_sighting *sighting) {
    const uint64_t staleness = 1 + (sighting != NULL ? sighting->hits / BACKOFF : 0);
    return staleness < MOST_STALENESS ? (unsigned)staleness : MOST_STALENESS;
}

void lf_plan_next_look(lf_sighting *sighting, bool useful) {
    sighting->last_look = useful ? 0 : sighting->hits;
    sighting->next_look = sighting->hits * BACKOFF;
}

void lf_hasten_next_look(lf_sighting *sighting) {
    sighting->next_look = 2 * sighting->last_look;
}
