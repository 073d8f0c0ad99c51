#include "run/model/model.h"

#include "run/model/stop.h"

#include <string.h>

/* Nothing here calls malloc: the subject's blocks must be the only ones that a program makes. */
enum { ID_ARENA = 1 << 25, SCRATCH_BYTES = 128 << 20 };

static lf_id id_arena[ID_ARENA];
static size_t ids_used;
static alignas(16) unsigned char scratch[SCRATCH_BYTES];
static size_t scratch_used;
static lf_list pool[LF_MAX_LISTS];
static size_t pool_used;
static lf_list *live[LF_MAX_LISTS];
static lf_list *pending[LF_MAX_LISTS]; /* the stack of a walk: nesting may be very deep */

lf_model_state lf_model;

void lf_model_reset(void) {
    lf_model = (lf_model_state){.lists = live};
    ids_used = pool_used = scratch_used = 0;
}

bool lf_model_is_spent(void) {
    return ids_used > ID_ARENA / 2 || scratch_used > SCRATCH_BYTES / 2;
}

size_t lf_model_list_room(void) {
    return LF_MAX_LISTS - pool_used;
}

void *lf_scratch(size_t count, size_t size) {
    const size_t bytes = (count * size + 15) & ~(size_t)15;
    if (bytes > SCRATCH_BYTES - scratch_used) {
        lf_give_up("a step is too large for the model");
    }
    scratch_used += bytes;
    return scratch + scratch_used - bytes;
}

void lf_model_reset_scratch(void) {
    scratch_used = 0;
}

void lf_model_enlist(lf_list *list) {
    if (!list->listed) {
        list->listed = true;
        live[lf_model.list_count++] = list;
    }
}

lf_list *lf_model_add_list(void *handle) {
    lf_list *list = &pool[pool_used++];
    *list = (lf_list){.handle = handle, .ids = id_arena};
    list->id = lf_ledger_add_list(list, handle);
    lf_model_enlist(list);
    return list;
}

uint8_t lf_model_name_of(const lf_list *list) {
    for (size_t name = 0; list != NULL && name < LF_LIST_NAMES; name++) {
        if (lf_model.named[name] == list) {
            return (uint8_t)name;
        }
    }
    return LF_UNNAMED;
}

void lf_model_reserve(lf_list *list, lf_index length) {
    if (length <= list->room) {
        return;
    }
    list->room = 2 * length + 16;
    if ((size_t)list->room > ID_ARENA - ids_used) {
        lf_give_up("a list is too long for the model");
    }
    list->ids = memcpy(id_arena + ids_used, list->ids, (size_t)list->length * sizeof(lf_id));
    ids_used += (size_t)list->room;
}

/* A list that loses its last owner lets go of its items in turn. */
static void disown(const lf_id *ids, lf_index count) {
    size_t dying = 0;
    for (;;) {
        for (lf_index i = 0; i < count; i++) {
            lf_object *object = &lf_objects[ids[i]];
            if (--object->owners == 0 && object->kind == LF_KIND_LIST) {
                pending[dying++] = object->list;
            }
        }
        if (dying == 0) {
            return;
        }
        lf_list *list = pending[--dying];
        ids = list->ids;
        count = list->length;
        lf_model.slots -= count;
        list->length = 0;
    }
}

/* ASan replaces memmove, even here, by one that goes a byte at a time. */
static void shift(lf_id *ids, lf_index count, lf_index distance) {
    for (lf_index i = distance > 0 ? count : 0; i-- > 0;) {
        ids[i + distance] = ids[i];
    }
    for (lf_index i = 0; distance < 0 && i < count; i++) {
        ids[i + distance] = ids[i];
    }
}

void lf_note_edit(const lf_list *list, lf_index index, lf_index removed, lf_index count) {
    for (size_t name = 0; name < LF_ITERATOR_NAMES && removed + count > 0; name++) {
        lf_iterator *iterator = &lf_model.iterators[name];
        const lf_index gap = iterator->next + iterator->backward + iterator->shift;
        if (iterator->list == list && index <= gap) {
            iterator->is_touched |= index + removed >= gap;
            iterator->is_after_an_edit = true;
            iterator->shift += count - removed;
        }
    }
}

void lf_model_splice(lf_list *list, lf_index index, lf_index removed, const lf_id *added,
                     lf_index count) {
    if (lf_model.notes_edits) {
        lf_note_edit(list, index, removed, count);
    }
    for (lf_index i = 0; i < count; i++) {
        lf_objects[added[i]].owners++;
    }
    disown(list->ids + index, removed);
    const lf_index tail = list->length - index - removed;
    lf_model_reserve(list, list->length - removed + count);
    shift(list->ids + index + removed, tail, count - removed);
    for (lf_index i = 0; i < count; i++) {
        list->ids[index + i] = added[i];
    }
    list->length += count - removed;
    lf_model.slots += count - removed;
}

void lf_model_disown_list(lf_id id) {
    disown(&id, 1);
}

void lf_model_collect(void) {
    size_t reached = 0;
    for (size_t i = 0; i < lf_model.list_count; i++) {
        if (lf_objects[live[i]->id].holds > 0) {
            live[i]->marked = true;
            pending[reached++] = live[i];
        }
    }
    while (reached > 0) {
        const lf_list *list = pending[--reached];
        for (lf_index i = 0; i < list->length; i++) {
            lf_list *inner = lf_as_list(list->ids[i]);
            if (inner != NULL && !inner->marked) {
                inner->marked = true;
                pending[reached++] = inner;
            }
        }
    }
    for (size_t i = 0; i < lf_model.list_count; i++) {
        lf_list *list = live[i];
        if (!list->marked) {
            const lf_index length = list->length;
            list->length = 0;
            lf_model.slots -= length;
            disown(list->ids, length);
        }
        list->marked = false;
    }
}
