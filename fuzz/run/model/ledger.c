#include "run/model/ledger.h"

#include "run/model/stop.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { IMAGE_BYTES = 64 << 20, BUCKET_BITS = 14, SERIAL_BYTES = 3, USUAL_OBJECTS = 1 << 17 };

lf_object lf_objects[LF_MAX_OBJECTS];
alignas(64) unsigned char lf_images[IMAGE_BYTES];
static alignas(16) unsigned char storage[LF_MAX_OBJECTS][LF_STORAGE_SIZE];
/* The elements whose counts are checked: all the live ones, and some that have died since the last
 * sweep. */
static lf_object *watched[LF_MAX_OBJECTS];

/* From the bytes of a slot to an id. Most programs never ask, so it is filled on demand. */
static lf_id buckets[1 << BUCKET_BITS];
static lf_id chain[LF_MAX_OBJECTS];
/* The same where the bytes are our own pattern, which starts with its place in this. */
static lf_id by_serial[LF_MAX_OBJECTS + 1];

static struct {
    size_t width;
    lf_id limit;
    lf_id next;
    lf_id indexed;
    size_t watched, watched_after_retiring;
    uint32_t patterns;
    unsigned releases; /* of the harness's own, that are under way */
} ledger;

static unsigned char *image_of(lf_id id) {
    return lf_images + id * ledger.width;
}

static lf_id *bucket_of(const unsigned char *bytes) {
    uint64_t head = 0;
    if (ledger.width >= sizeof head) {
        memcpy(&head, bytes, sizeof head);
    } else {
        for (size_t i = 0; i < ledger.width; i++) {
            head = head << 8 | bytes[i];
        }
    }
    return &buckets[head * 0x9e3779b97f4a7c15U >> (64 - BUCKET_BITS)];
}

static bool has_image(lf_id id) {
    return lf_objects[id].kind != LF_KIND_LIST || lf_tested->elements.lists;
}

/* So that one rare program does not leave a worker large, and slow to fork, for good. */
static void give_back_pages(void *array, size_t size_of_each) {
    const size_t page = (size_t)getpagesize();
    char *start = (char *)array + USUAL_OBJECTS * size_of_each;
    const size_t size = (ledger.next - USUAL_OBJECTS) * size_of_each / page * page;
    madvise(start - (uintptr_t)start % page, size, MADV_DONTNEED);
}

void lf_ledger_reset(void) {
    if (ledger.next > 2 * USUAL_OBJECTS) {
        give_back_pages(lf_objects, sizeof *lf_objects);
        give_back_pages(storage, sizeof *storage);
    }
    for (lf_id id = 1; id < ledger.indexed; id++) {
        *bucket_of(image_of(id)) = 0;
    }
    const size_t fitting = IMAGE_BYTES / lf_running.width;
    ledger.width = lf_running.width;
    ledger.limit = (lf_id)(fitting < LF_MAX_OBJECTS ? fitting : LF_MAX_OBJECTS);
    ledger.next = ledger.indexed = 1;
    ledger.watched = ledger.watched_after_retiring = 0;
    ledger.patterns = 0;
    lf_objects[0] = (lf_object){.value = INT64_MIN};
    memset(lf_images, 0, ledger.width);
}

size_t lf_ledger_room(void) {
    return ledger.limit - ledger.next;
}

size_t lf_ledger_watched(void) {
    return ledger.watched;
}

static bool same_bytes(const void *slot, lf_id id) {
    return !lf_slot_differs(slot, image_of(id), ledger.width);
}

static bool find_pattern(const unsigned char *slot, lf_id *id) {
    uint32_t serial = 0;
    for (size_t i = 0; i < ledger.width && i < SERIAL_BYTES; i++) {
        serial |= (uint32_t)slot[i] << 8 * i;
    }
    *id = serial <= ledger.patterns ? by_serial[serial] : 0;
    if (!same_bytes(slot, *id)) {
        *id = 0;
        return false;
    }
    return true;
}

static bool find_by_bytes(const void *slot, lf_id *id) {
    if (lf_tested->elements.make == NULL) {
        return find_pattern(slot, id);
    }
    for (; ledger.indexed < ledger.next; ledger.indexed++) {
        if (has_image(ledger.indexed)) {
            lf_id *bucket = bucket_of(image_of(ledger.indexed));
            chain[ledger.indexed] = *bucket;
            *bucket = ledger.indexed;
        }
    }
    /* The newest comes first, which is right when an address is used again. */
    for (*id = *bucket_of(slot); *id != 0; *id = chain[*id]) {
        if (same_bytes(slot, *id)) {
            return true;
        }
    }
    return same_bytes(slot, 0);
}

bool lf_ledger_find(const void *slot, lf_id *id) {
    lf_id (*identify)(const void *) = lf_tested->elements.identify;
    if (identify == NULL || same_bytes(slot, 0)) {
        return find_by_bytes(slot, id);
    }
    const lf_id named = identify(slot);
    *id = named < ledger.next && lf_objects[named].kind != LF_KIND_LIST ? named : 0;
    return *id != 0;
}

bool lf_slot_holds(const void *slot, lf_id id) {
    lf_id found;
    return lf_tested->elements.identify == NULL ? same_bytes(slot, id)
                                                : lf_ledger_find(slot, &found) && found == id;
}

bool lf_is_alive(lf_id id) {
    const lf_object *object = &lf_objects[id];
    return !object->dead && (object->count == NULL || lf_count_of(object) != 0);
}

static void watch(lf_id id) {
    if (lf_objects[id].count != NULL && !lf_objects[id].watched) {
        lf_objects[id].watched = true;
        watched[ledger.watched++] = &lf_objects[id];
    }
}

/* A serial number in the first bytes, and bytes that depend on it in all the rest. None is blank.
 */
static void write_pattern(unsigned char *image, uint32_t serial) {
    const uint64_t mixed = serial * 0x9e3779b97f4a7c15U;
    for (size_t i = 0; i < ledger.width; i++) {
        image[i] =
            (unsigned char)(i < SERIAL_BYTES ? serial >> 8 * i : (mixed >> 8 * (i % 8)) + i / 8);
    }
}

/* One or two bytes soon run out of patterns. An earlier element then serves again. */
static bool make_pattern(lf_id *id) {
    const uint32_t distinct =
        ledger.width < SERIAL_BYTES ? (1U << 8 * ledger.width) - 1 : LF_MAX_OBJECTS;
    const uint32_t earlier = ledger.patterns++;
    if (earlier >= distinct) {
        *id = by_serial[earlier % distinct + 1];
        return false;
    }
    by_serial[ledger.patterns] = *id;
    write_pattern(image_of(*id), ledger.patterns);
    return true;
}

static const lf_count *count_in(const void *object) {
    return (const void *)((const char *)object + lf_tested->elements.count_offset);
}

lf_id lf_ledger_add_object(void *object, bool is_counted, int64_t value) {
    if (lf_ledger_room() == 0) {
        lf_give_up("a call has made too many objects for the model");
    }
    const lf_id id = ledger.next++;
    lf_objects[id] = (lf_object){is_counted ? count_in(object) : NULL, .owners = 1, .holds = 1,
                                 .value = value, .kind = LF_KIND_OBJECT};
    *(void **)(void *)image_of(id) = object;
    watch(id);
    return id;
}

static lf_id make_ordinary_object(lf_kind kind, int64_t value) {
    void *object;
    lf_tested->elements.make(&(lf_recipe){.kind = kind, .value = value}, &object);
    const lf_id id = lf_ledger_add_object(object, kind <= LF_OTHER && !lf_holds_values(), value);
    lf_objects[id].kind = (uint8_t)kind;
    return id;
}

static bool is_uncounted_now(void) {
    const lf_name option = lf_tested_abilities.uncounted_with;
    return option != 0 && lf_option_is_set(option);
}

lf_id lf_ledger_make_element(lf_kind kind, int64_t value) {
    const int64_t values = lf_tested_abilities.nature.values;
    if (values != 0) {
        return make_ordinary_object(kind, (value % values + values) % values);
    }
    if (lf_running.calls_out) {
        return make_ordinary_object(kind, value);
    }
    const lf_elements *elements = &lf_tested->elements;
    lf_id id = ledger.next;
    if (elements->make != NULL) {
        elements->make(&(lf_recipe){id, kind, value, storage[id]}, image_of(id));
        if (elements->identify != NULL && elements->identify(image_of(id)) != id) {
            lf_adapter_mistake("`elements.identify` must give the id that `make` was given");
        }
    } else if (!make_pattern(&id)) {
        lf_objects[id].owners++;
        lf_objects[id].holds++;
        lf_take_reference(id);
        watch(id);
        return id;
    }
    ledger.next++;
    lf_object *object = &lf_objects[id];
    *object =
        (lf_object){.owners = 1, .holds = 1, .value = value, .tally = 1, .kind = (uint8_t)kind};
    if (elements->retain != NULL) {
        const void *pointer;
        memcpy(&pointer, image_of(id), sizeof pointer);
        if (pointer == NULL) {
            lf_adapter_mistake("`elements.make` wrote a NULL pointer");
        }
        object->count = count_in(pointer);
        if (pointer != storage[id]) {
            object->pinned = true;
            object->owners = object->holds = 2;
            lf_take_reference(id);
        }
        if (*object->count != object->owners) {
            lf_adapter_mistake("a new element's count, read at `elements.count_offset`, is not 1");
        }
    } else if (elements->counted && !is_uncounted_now()) {
        object->count = &object->tally;
    }
    watch(id);
    return id;
}

lf_id lf_ledger_add_list(struct lf_list *list, void *handle) {
    const lf_id id = ledger.next++;
    lf_objects[id] = (lf_object){.owners = 1, .holds = 1, .list = list, .kind = LF_KIND_LIST};
    if (lf_tested->elements.lists) {
        lf_objects[id].count = count_in(handle);
        memcpy(image_of(id), &handle, sizeof handle);
    }
    return id;
}

void lf_take_reference(lf_id id) {
    lf_objects[id].tally++;
    if (id != 0 && lf_tested->elements.retain != NULL) {
        lf_tested->elements.retain(image_of(id));
    }
}

void lf_drop_reference(lf_id id, const void *element) {
    /* `release` may be the list's own destroy hook, and then reports this same drop. */
    const uint32_t tally = lf_objects[id].tally;
    if (id != 0 && lf_tested->elements.release != NULL) {
        ledger.releases++;
        lf_tested->elements.release(element);
        ledger.releases--;
    }
    lf_objects[id].tally = tally - 1;
}

bool lf_harness_is_releasing(void) {
    return ledger.releases > 0;
}

bool lf_is_own_storage(const void *element) {
    return (uintptr_t)element - (uintptr_t)lf_images >= IMAGE_BYTES;
}

void lf_ledger_forget_slots(void) {
    for (size_t i = 0; i < ledger.watched; i++) {
        watched[i]->owners = watched[i]->holds;
    }
}

static lf_id id_of(const lf_object *object) {
    return (lf_id)(object - lf_objects);
}

/* Runs over every live element after every step, so it has no branch but the loop's. */
static bool counts_match(void) {
    uint32_t difference = 0;
    for (size_t i = 0; i < ledger.watched; i++) {
        difference |= *watched[i]->count ^ watched[i]->owners;
    }
    return difference == 0;
}

static void retire_the_unowned(void) {
    size_t kept = 0;
    for (size_t i = 0; i < ledger.watched; i++) {
        lf_object *object = watched[kept] = watched[i];
        object->watched = object->owners != object->pinned;
        kept += object->watched;
        if (object->pinned && !object->watched) {
            object->dead = true;
            object->count = NULL;
            lf_drop_reference(id_of(object), image_of(id_of(object)));
        }
    }
    ledger.watched = kept;
    ledger.watched_after_retiring = kept;
}

bool lf_ledger_check_owners(bool exact, size_t most_alive, lf_violation *violation,
                            lf_id *culprit) {
    /* With no pins, the count of an object that has no owner may be gone. */
    if (lf_running.calls_out) {
        retire_the_unowned();
    }
    for (size_t i = !lf_running.splits_counts && counts_match() ? ledger.watched : 0;
         i < ledger.watched; i++) {
        const lf_object *object = watched[i];
        if (!lf_check_owner_count(lf_count_of(object), object->owners, exact, violation)) {
            *culprit = id_of(object);
            /* A reproducer has no pin. */
            violation->expected -= object->pinned;
            violation->actual -= object->pinned;
            return false;
        }
    }
    if (exact && (ledger.watched > most_alive + most_alive / 4 + (most_alive > 0 ? 8 : 0) ||
                  ledger.watched > 2 * ledger.watched_after_retiring + 32)) {
        retire_the_unowned();
    }
    return true;
}

bool lf_ledger_check_dead(lf_violation *violation, lf_id *culprit) {
    for (lf_id id = 1; id < ledger.next; id++) {
        const lf_object *object = &lf_objects[id];
        if (object->dead && object->count != NULL && *object->count != 0) {
            *culprit = id;
            return lf_check_element_is_alive("writes to a dead element", false, violation);
        }
    }
    return true;
}

void lf_require_alive(lf_id id, const char *use) {
    lf_violation violation;
    const bool known = id < ledger.next;
    if ((!known || lf_objects[id].dead) && !lf_check_element_is_alive(use, false, &violation)) {
        lf_fail(&violation, (lf_claim){.id = known ? id : 0});
    }
}
