#include "run/model/pieces.h"

#include "run/model/faults.h"
#include "run/model/heap.h"
#include "run/model/stop.h"

#include <string.h>

/* Steps that the harness admits stay well below both. */
enum { MOST_ITEMS = 2 * LF_MAX_SLOTS, MOST_BYTES = LF_ALLOCATION_CAP };

static alignas(64) unsigned char copy[MOST_BYTES];
static const void *addresses[MOST_ITEMS];

static struct {
    const lf_list *list; /* NULL between walks */
    const lf_view *view;
    lf_index shown, most;
} walk;

[[noreturn]] static void fail(const lf_violation *violation) {
    lf_fail(violation, (lf_claim){.kind = LF_CLAIM_SOUND, .list_id = walk.list->id});
}

[[noreturn]] static void fail_on_count(int64_t shown) {
    lf_violation violation;
    lf_violate(&violation, LF_CHECK_SIZE_BOUNDS, "the items in its pieces", "==", walk.view->length,
               shown);
    fail(&violation);
}

void lf_show_piece(const void *items, lf_index count) {
    if (walk.list == NULL) {
        lf_adapter_mistake("lf_show_piece is for `walk`");
    }
    /* This also ends a walk of links that go round in a circle. */
    if (count < 0 || count > walk.most - walk.shown) {
        fail_on_count((int64_t)((uint64_t)walk.shown + (uint64_t)count));
    }
    if (count == 0) {
        return;
    }
    const size_t width = lf_running.width;
    const size_t stride = walk.view->stride;
    const size_t bytes = (size_t)(count - 1) * stride + width;
    const size_t extent = items != NULL ? lf_readable_extent(items, bytes) : 0;
    if (items == NULL || extent < bytes) {
        lf_violation violation;
        lf_violate(&violation, LF_CHECK_BUFFER_SIZE, "the live bytes of a piece",
                   ">=", (int64_t)bytes, (int64_t)extent);
        fail(&violation);
    }
    unsigned char *to = copy + (size_t)walk.shown * width;
    for (const char *at = items; count > 0; count--, at += stride, to += width) {
        addresses[walk.shown++] = at;
        if (width == sizeof(void *)) {
            memcpy(to, at, sizeof(void *));
        } else {
            memcpy(to, at, width);
        }
    }
}

void lf_gather_pieces(const lf_list *list, lf_view *view) {
    const size_t fitting = MOST_BYTES / lf_running.width;
    const lf_index room = fitting < MOST_ITEMS ? (lf_index)fitting : MOST_ITEMS;
    walk.list = list;
    walk.view = view;
    walk.shown = 0;
    walk.most = view->length < room ? view->length : room;
    lf_tested->walk(list->handle);
    if (walk.shown != view->length) {
        fail_on_count(walk.shown);
    }
    walk.list = NULL;
    view->items = copy;
    view->stride = lf_running.width;
}

void *lf_slot_in(const lf_view *view, lf_index index) {
    const void *slot = view->items == copy
                           ? addresses[index]
                           : (const char *)view->items + (size_t)index * view->stride;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): without `fill`, the harness writes to it */
    return (void *)(uintptr_t)slot;
}
