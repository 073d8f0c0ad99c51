/* The model: what each live list should hold. It holds ids, never references. */
#ifndef LISTFUZZ_MODEL_H
#define LISTFUZZ_MODEL_H

#include "run/model/blocks.h"
#include "run/model/ledger.h"

enum { LF_MAX_LISTS = 1 << 18, LF_MAX_SLOTS = 1 << 21 };

typedef struct lf_list {
    void *handle;
    lf_id *ids;
    lf_index length;
    lf_index room;
    lf_view seen;    /* as last checked */
    lf_block *block; /* where its buffer was then */
    lf_id id;
    uint32_t sorts; /* of this list, running now */
    bool listed;    /* among lf_model.lists */
    bool marked;    /* for whichever walk is running */
} lf_list;

/* Slots `start`, `start + step`..., all within a list. */
typedef struct lf_range {
    lf_index start, step, count;
} lf_range;

typedef struct lf_iterator {
    void *handle;  /* NULL if the name is free */
    lf_list *list; /* NULL once the iterator has let go of it */
    lf_index next;
    bool backward;
    bool exhausted;
    bool is_export;
    bool is_invalid;
    /* What the running step's edits have done so far, where that can make it invalid. */
    bool is_touched; /* an element on either side of it has gone, or one has come between */
    bool is_after_an_edit;
    lf_index shift; /* of its elements */
} lf_iterator;

typedef struct lf_model_state {
    lf_list *named[LF_LIST_NAMES];
    lf_iterator iterators[LF_ITERATOR_NAMES];
    void *kept;      /* `it`: the result of a call, or NULL */
    lf_list **lists; /* every live one, and perhaps some that have just lost their last owner */
    size_t list_count;
    lf_index slots;   /* in all of them */
    bool notes_edits; /* for the iterators */
    bool nested;      /* whether a list has ever held a list */
} lf_model_state;

extern lf_model_state lf_model;

void lf_model_reset(void);
bool lf_model_is_spent(void); /* its memory, for this program */
size_t lf_model_list_room(void);
/* Lasts until lf_model_reset_scratch. */
void *lf_scratch(size_t count, size_t size);
void lf_model_reset_scratch(void);

/* Starts empty, with one hold. */
lf_list *lf_model_add_list(void *handle);
void lf_model_enlist(lf_list *list);
uint8_t lf_model_name_of(const lf_list *list); /* or LF_UNNAMED */

/* Replaces `removed` ids at `index` by `added`, which must not point into the list. A list that
 * loses its last owner is emptied at once, so to move an id, use one splice or hold it meanwhile.
 */
void lf_model_splice(lf_list *list, lf_index index, lf_index removed, const lf_id *added,
                     lf_index count);
/* Tells the list's iterators of such a change, which lf_model_splice does by itself. */
void lf_note_edit(const lf_list *list, lf_index index, lf_index removed, lf_index count);
/* Makes room for `length` ids. Keeps those that it has. */
void lf_model_reserve(lf_list *list, lf_index length);
void lf_model_disown_list(lf_id id);
/* Empties the lists that no name or iterator reaches. */
void lf_model_collect(void);

/* These count an owner in the model alone, and take no reference. */
static inline void lf_model_hold(lf_id id) {
    lf_objects[id].holds++;
    lf_objects[id].owners++;
}

static inline void lf_model_unhold(lf_id id) {
    lf_object *object = &lf_objects[id];
    object->holds--;
    if (object->kind == LF_KIND_LIST) {
        lf_model_disown_list(id);
    } else {
        object->owners--;
    }
}

static inline lf_index lf_longest(const lf_list *list) {
    return lf_tested->longest != NULL && list->handle != NULL ? lf_tested->longest(list->handle)
                                                              : PTRDIFF_MAX;
}

static inline lf_list *lf_as_list(lf_id id) {
    return lf_objects[id].kind == LF_KIND_LIST ? lf_objects[id].list : NULL;
}

#endif
