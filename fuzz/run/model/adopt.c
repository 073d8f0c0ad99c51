#include "run/model/adopt.h"

#include "run/model/stop.h"
#include "run/model/view.h"

#include <string.h>

bool lf_adopt_object(const void *slot, bool known, lf_id *id) {
    void *object = *(void *const *)slot;
    if (object == NULL || !lf_tested->calls->is_sound(object)) {
        return false;
    }
    if (!known) {
        *id = lf_ledger_add_object(object, false, 0);
        lf_model_unhold(*id);
    }
    return true;
}

static lf_id live_id_in(const lf_list *list, const lf_view *view, lf_index index) {
    const void *slot = (const char *)view->items + (size_t)index * view->stride;
    lf_id id = index < list->length ? list->ids[index] : 0;
    /* Most slots are as they were, which spares a search. That cannot be told from the bytes for a
     * list or a dead element, because a newer object may have been given the same address. */
    const bool unchanged =
        lf_as_list(id) == NULL && !lf_objects[id].dead && lf_slot_holds(slot, id);
    bool known = unchanged || lf_ledger_find(slot, &id);
    if (lf_running.calls_out) {
        known = lf_adopt_object(slot, known, &id);
    }
    lf_violation violation;
    if (!lf_check_live_slot(index, known && lf_may_be_in_a_slot(id), &violation)) {
        lf_fail_with(&violation, (lf_claim){.kind = LF_CLAIM_SLOT_ALIVE, .list_id = list->id},
                     (lf_found){.slot = slot});
    }
    return id;
}

static uint32_t tally[LF_MAX_OBJECTS]; /* all zero between uses */

static lf_id *live_ids_in(const lf_list *list, const lf_view *view) {
    lf_id *ids = lf_scratch((size_t)view->length, sizeof *ids);
    for (lf_index i = 0; i < view->length; i++) {
        ids[i] = live_id_in(list, view, i);
    }
    return ids;
}

static void set_tally(const lf_id *ids, lf_index count, uint32_t value) {
    for (lf_index i = 0; i < count; i++) {
        tally[ids[i]] = value;
    }
}

static void append_what_it_holds(lf_list *list) {
    lf_view view;
    lf_view_buffer(list, &view);
    const lf_id *ids = live_ids_in(list, &view);
    for (lf_index i = 0; i < view.length; i++) {
        if (ids[i] != 0 && tally[ids[i]] == 0) {
            lf_violation violation;
            lf_violate(&violation, LF_CHECK_CONTENTS, "elements that the op was not given", "==", 0,
                       1);
            lf_fail(&violation,
                    (lf_claim){.kind = LF_CLAIM_COPIES, .list_id = list->id, .id = ids[i]});
        }
    }
    lf_model_splice(list, list->length, 0, ids, view.length);
}

/* The old items go last, so that none is without an owner on its way to another list. */
void lf_adopt_rearrangement(const lf_frame *frame) {
    lf_list *const lists[] = {frame->list, frame->source != frame->list ? frame->source : NULL,
                              frame->made};
    enum { LISTS = sizeof lists / sizeof *lists };
    lf_index lengths[LISTS];
    set_tally(&frame->call.item_id, 1, 1);
    set_tally(frame->fresh, frame->call.fresh_count, 1);
    for (size_t i = 0; i < LISTS; i++) {
        lengths[i] = lists[i] != NULL ? lists[i]->length : 0;
        set_tally(lists[i] != NULL ? lists[i]->ids : NULL, lengths[i], 1);
    }
    for (size_t i = 0; i < LISTS; i++) {
        if (lists[i] != NULL) {
            append_what_it_holds(lists[i]);
        }
    }
    for (size_t i = 0; i < LISTS; i++) {
        if (lists[i] != NULL) {
            set_tally(lists[i]->ids, lengths[i], 0);
            lf_model_splice(lists[i], 0, lengths[i], NULL, 0);
        }
    }
    set_tally(&frame->call.item_id, 1, 0);
    set_tally(frame->fresh, frame->call.fresh_count, 0);
}

void lf_adopt_permutation(lf_list *list) {
    lf_view view;
    lf_view_buffer(list, &view);
    lf_require_size(list, &view, list->length);
    const lf_id *ids = live_ids_in(list, &view);
    lf_violation violation;
    if (!lf_check_permutation(list->ids, ids, view.length, tally, &violation)) {
        lf_claim claim = {.kind = LF_CLAIM_COPIES,
                          .list_id = list->id,
                          .id = ids[violation.index],
                          .relation = "=="};
        for (lf_index i = 0; i < list->length; i++) {
            claim.expected += list->ids[i] == claim.id;
        }
        violation.check =
            lf_thread.frame->call.status == LF_OK ? LF_CHECK_SORT_ORDER : violation.check;
        lf_fail(&violation, claim);
    }
    lf_model_splice(list, 0, list->length, ids, view.length);
}

void lf_sync_iterator(lf_iterator *iterator) {
    if (iterator->list != NULL && !iterator->is_export && lf_tested->holds_list != NULL &&
        !lf_tested->holds_list(iterator->handle)) {
        lf_model_unhold(iterator->list->id);
        iterator->list = NULL;
        iterator->exhausted = true;
    }
}

static void reach(lf_list *list) {
    if (!list->listed) {
        lf_objects[list->id].owners = lf_objects[list->id].holds;
        lf_model_enlist(list);
    }
}

static void read_from_subject(lf_list *list) {
    lf_view view;
    lf_require_owners(list, false);
    lf_view_buffer(list, &view);
    lf_model_reserve(list, view.length);
    for (lf_index i = 0; i < view.length; i++) {
        list->ids[i] = live_id_in(list, &view, i);
    }
    list->length = view.length;
}

/* Counts every owner again, starting from the lists that the harness holds. `refresh`, unless it is
 * NULL, first brings each list up to date. A list that is then out of reach may be dead, garbage,
 * or held out of sight by a running call; it comes back if a slot shows it again. */
static void recount(void (*refresh)(lf_list *list)) {
    lf_ledger_forget_slots();
    const size_t known = lf_model.list_count;
    lf_model.list_count = 0;
    lf_model.slots = 0;
    for (size_t i = 0; i < known; i++) {
        lf_list *list = lf_model.lists[i];
        list->listed = false;
        if (lf_objects[list->id].holds > 0) {
            reach(list);
        }
    }
    for (size_t i = 0; i < lf_model.list_count; i++) {
        lf_list *list = lf_model.lists[i];
        if (refresh != NULL) {
            refresh(list);
        }
        for (lf_index slot = 0; slot < list->length; slot++) {
            const lf_id id = list->ids[slot];
            if (lf_as_list(id) != NULL) {
                reach(lf_as_list(id));
            }
            lf_objects[id].owners++;
        }
        lf_model.slots += list->length;
    }
}

void lf_adopt_everything(void) {
    for (size_t name = 0; name < LF_ITERATOR_NAMES; name++) {
        lf_sync_iterator(&lf_model.iterators[name]);
    }
    recount(read_from_subject);
}

void lf_adopt_mid_call(lf_frame *frame) {
    if (!frame->adopted && frame->list != NULL) {
        const size_t length = (size_t)frame->list->length;
        frame->old_ids =
            memcpy(lf_scratch(length, sizeof(lf_id)), frame->list->ids, length * sizeof(lf_id));
    }
    frame->adopted = true;
    lf_adopt_everything();
}

void lf_undo_adoption(lf_frame *frame) {
    if (frame->list != NULL) {
        frame->list->length = frame->call.length;
        memcpy(frame->list->ids, frame->old_ids, (size_t)frame->call.length * sizeof(lf_id));
    }
    recount(NULL);
}
