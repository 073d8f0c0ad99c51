#include "run/model/view.h"

#include "run/model/frame.h"
#include "run/model/heap.h"
#include "run/model/pieces.h"
#include "run/model/stop.h"

static const char no_buffer[1];

[[noreturn]] static void fail_on(const lf_list *list, const lf_violation *violation,
                                 lf_claim_kind kind) {
    lf_fail(violation, (lf_claim){.kind = kind, .list_id = list->id});
}

void lf_take_view(void *handle, lf_view *view) {
    *view = (lf_view){.stride = lf_running.width, .length = LF_NOT_SHOWN, .capacity = LF_NOT_SHOWN};
    view->items = lf_tested->walk != NULL ? no_buffer : NULL;
    lf_tested->view(handle, view);
    if (view->items == NULL && view->capacity == LF_NOT_SHOWN && lf_tested->walk != NULL) {
        view->items = no_buffer;
    }
}

void lf_view_shape(const lf_list *list, lf_view *view) {
    lf_take_view(list->handle, view);
    if (view->length == LF_NOT_SHOWN || view->stride < lf_running.width) {
        lf_adapter_mistake("`view` must set `length`, and a `stride` of at least the element size");
    }
    lf_violation violation;
    const lf_index allocated = view->capacity == LF_NOT_SHOWN ? view->length : view->capacity;
    if (!lf_check_shape(view->length, view->items, allocated, lf_may_be_sorting(list),
                        &violation)) {
        fail_on(list, &violation, LF_CLAIM_SHAPE);
    }
}

static void require_room(lf_list *list, const lf_view *view) {
    const lf_index allocated = view->capacity == LF_NOT_SHOWN ? view->length : view->capacity;
    if (allocated <= 0 || view->items == no_buffer || lf_tested_abilities.nature.has_costly_view) {
        return;
    }
    const size_t bytes =
        lf_heap_extent(view->items, (size_t)view->length * view->stride, &list->block);
    /* The last slot needs no padding. */
    const size_t padding = bytes < SIZE_MAX && bytes > 0 ? view->stride - lf_running.width : 0;
    lf_violation violation;
    if (!lf_check_buffer_size(allocated, view->stride, bytes + padding, &violation)) {
        fail_on(list, &violation, LF_CLAIM_BUFFER);
    }
}

void lf_view_buffer(lf_list *list, lf_view *view) {
    lf_view_shape(list, view);
    require_room(list, view);
    if (lf_tested->walk != NULL) {
        lf_gather_pieces(list, view);
    }
}

/* The name says why the contents were expected to be so. */
static lf_check contents_check(const lf_list *list) {
    const lf_frame *frame = lf_thread.frame;
    if (frame != NULL && frame->interrupted) {
        return LF_CHECK_FAILURE_CONTRACT;
    }
    const bool is_sorted =
        frame != NULL && lf_op_is(frame->call.op, LF_SORTS) && list == frame->list;
    return is_sorted ? LF_CHECK_SORT_ORDER : LF_CHECK_CONTENTS;
}

void lf_require_size(const lf_list *list, const lf_view *view, lf_index size) {
    if (view->length != size) {
        lf_violation violation;
        lf_violate(&violation, contents_check(list), "ob_size", "==", size, view->length);
        fail_on(list, &violation, LF_CLAIM_SIZE);
    }
}

/* The lengths are equal. */
static bool check_slots(const lf_list *list, const lf_view *view, lf_violation *violation) {
    const lf_slots slots = {view->items, view->stride, lf_running.width, view->length};
    if (lf_tested->elements.identify == NULL) {
        return lf_check_contents(&slots, list->ids, lf_images, violation);
    }
    for (lf_index i = 0; i < view->length; i++) {
        if (!lf_slot_holds(slots.bytes + (size_t)i * slots.stride, list->ids[i])) {
            *violation = (lf_violation){LF_CHECK_CONTENTS, "slot", "==", list->ids[i], 0, i};
            return false;
        }
    }
    return true;
}

bool lf_holds_model(lf_list *list) {
    lf_view view;
    lf_view_buffer(list, &view);
    lf_violation ignored;
    return view.length == list->length && check_slots(list, &view, &ignored);
}

static void require_length(const lf_list *list) {
    lf_violation violation;
    if (lf_tested->length != NULL &&
        !lf_check_length(lf_tested->length(list->handle), list->seen.length, &violation)) {
        fail_on(list, &violation, LF_CLAIM_LENGTH);
    }
    lf_require_size(list, &list->seen, list->length);
}

void lf_require_sizes(lf_list *list) {
    lf_view_shape(list, &list->seen);
    require_room(list, &list->seen);
    require_length(list);
}

void lf_require_model(lf_list *list) {
    lf_view *view = &list->seen;
    lf_view_buffer(list, view);
    require_length(list);
    lf_violation violation;
    if (!check_slots(list, view, &violation)) {
        violation.check = contents_check(list);
        lf_fail_with(
            &violation,
            (lf_claim){
                .kind = LF_CLAIM_SLOT, .list_id = list->id, .id = list->ids[violation.index]},
            (lf_found){.slot = (const char *)view->items + (size_t)violation.index * view->stride});
    }
}

void lf_require_invariants(const lf_list *list) {
    for (const lf_invariant *each = lf_tested->invariants; each != NULL && each->name != NULL;
         each++) {
        const char *message = each->check(list->handle);
        if (message != NULL) {
            lf_violation violation;
            lf_violate(&violation, LF_CHECK_INVARIANT, each->name, "==", true, false);
            lf_fail_with(&violation, (lf_claim){.kind = LF_CLAIM_SOUND, .list_id = list->id},
                         (lf_found){.text = message});
        }
    }
}

void lf_require_owners(const lf_list *list, bool exact) {
    const lf_object *object = &lf_objects[list->id];
    lf_violation violation;
    if (object->count != NULL && lf_count_of(object) != object->owners &&
        !lf_check_owner_count(lf_count_of(object), object->owners, exact, &violation)) {
        lf_fail(&violation,
                (lf_claim){.kind = LF_CLAIM_OWNERS, .id = list->id, .list_id = list->id});
    }
}
