/* The ledger: every element and list that a program makes, and the owners that each should have.
 * Ids are not reused within a program, so the dead stay recognisable. */
#ifndef LISTFUZZ_LEDGER_H
#define LISTFUZZ_LEDGER_H

#include "run/model/state.h"

/* Room for the longest list that a program can write out, and for the keys that sort it. */
enum { LF_MAX_OBJECTS = 1 << 22, LF_KIND_LIST = LF_KIND_COUNT, LF_KIND_OBJECT };

/* The subject's own count, whose type we do not know. */
typedef uint32_t __attribute__((may_alias)) lf_count;

typedef struct lf_object {
    const lf_count *count; /* NULL if nothing counts its owners */
    uint32_t owners;       /* what the count should be: slots in the model, plus `holds` */
    uint32_t holds;        /* by names, iterators and the operands of running steps */
    union {
        int64_t value;
        struct lf_list *list;
    };
    uint32_t tally; /* the count itself, where the subject's hooks keep it for us */
    uint8_t kind;   /* an lf_kind, LF_KIND_LIST or LF_KIND_OBJECT */
    /* The subject would not tell us of its end, so the harness holds it until the list has let go,
     * in order to read its count safely. */
    bool pinned;
    bool watched;
    bool dead;
} lf_object;

extern lf_object lf_objects[LF_MAX_OBJECTS];
extern unsigned char lf_images[]; /* for each id, the bytes of a slot that holds it */

static inline const unsigned char *lf_image(lf_id id) {
    return lf_images + id * lf_running.width;
}

/* For an object that has a count. */
static inline uint32_t lf_count_of(const lf_object *object) {
    return lf_running.splits_counts
               ? lf_tested_abilities.nature.count_owners((const char *)object->count -
                                                         lf_tested->elements.count_offset)
               : *object->count;
}

void lf_ledger_reset(void);
size_t lf_ledger_room(void); /* how many more objects there can be */
size_t lf_ledger_watched(void);

/* These three come with one hold, which is a real reference. */
lf_id lf_ledger_make_element(lf_kind kind, int64_t value);
lf_id lf_ledger_add_list(struct lf_list *list, void *handle);
/* Any object, in a program that calls out. It is never pinned, since that would hide the use of one
 * that is only borrowed. */
lf_id lf_ledger_add_object(void *object, bool is_counted, int64_t value);

/* Takes or gives up a real reference, with no change to what the ledger expects. */
void lf_take_reference(lf_id id);
void lf_drop_reference(lf_id id, const void *element);
bool lf_harness_is_releasing(void); /* inside the second of those */

bool lf_slot_holds(const void *slot, lf_id id);
/* Safe on any bytes, unless the adapter has `identify`. False if they are no object of ours. */
bool lf_ledger_find(const void *slot, lf_id *id);
bool lf_is_alive(lf_id id);

/* A list that counts references and runs callbacks would follow a blank. */
static inline bool lf_may_be_in_a_slot(lf_id id) {
    return lf_is_alive(id) &&
           (id != 0 || !lf_tested->reentrant || lf_tested->elements.retain == NULL);
}

/* Forgets the slots that own each element, before they are counted afresh. */
void lf_ledger_forget_slots(void);
/* Compares each live element's count with its owners. When `exact`, also retires the dead once they
 * are many, and always if `most_alive` is 0. */
bool lf_ledger_check_owners(bool exact, size_t most_alive, lf_violation *violation, lf_id *culprit);
bool lf_ledger_check_dead(lf_violation *violation, lf_id *culprit);
/* Fails the run unless the element is alive. */
void lf_require_alive(lf_id id, const char *use);

#endif
