/* A doubly linked list with no reference counts. It has a destroy hook, which may change it.
 * Compile it with OWNERSHIP set to an lf_ownership. */
#include "planted.h"

#include <listfuzz.h>

#ifndef OWNERSHIP
#define OWNERSHIP LF_TAKES
#endif

typedef struct link {
    struct link *previous, *next;
    uint64_t item;
} link;

typedef struct chain {
    link ends; /* before the first link, and after the last */
    lf_index length;
} chain;

typedef struct cursor {
    const chain *list;
    const link *place;
    bool backward;
} cursor;

static link *link_at(chain *self, lf_index index) {
    link *found = self->ends.next;
    for (lf_index i = 0; i < index && index < self->length; i++) {
        found = found->next;
    }
    return index < self->length ? found : &self->ends;
}

static void put_before(chain *self, link *later, link *added) {
    *added = (link){later->previous, later, added->item};
    later->previous->next = added;
    later->previous = added;
    self->length++;
}

static link *take_out(chain *self, link *taken) {
    taken->previous->next = taken->next;
    if (!planted("erase-forgets-back-link") || taken->next == &self->ends) {
        taken->next->previous = taken->previous;
    }
    self->length--;
    return taken;
}

static void discard(link *taken) {
    const uint64_t item = taken->item;
    free(taken);
    lf_element_dropped(&item);
}

static void *create(size_t element_size) {
    (void)element_size;
    chain *self = malloc(sizeof *self);
    if (self != NULL) {
        *self = (chain){{&self->ends, &self->ends}};
    }
    return self;
}

static int insert(void *list, lf_index index, const void *element) {
    link *added = malloc(sizeof *added);
    if (added == NULL) {
        if (OWNERSHIP == LF_TAKES) { // NOLINT(misc-redundant-expression)
            lf_element_dropped(element);
        }
        return LF_NO_MEMORY;
    }
    memcpy(&added->item, element, sizeof added->item);
    if (OWNERSHIP == LF_COPIES) {
        lf_element_copied(element);
    }
    link *later = link_at(list, index);
    if (planted("insert-moves-an-item") && later != &((chain *)list)->ends) {
        const uint64_t item = later->item;
        later->item = added->item;
        added->item = item;
        later = later->next;
    }
    put_before(list, later, added);
    return LF_OK;
}

static int append(void *list, const void *element) {
    return insert(list, ((chain *)list)->length, element);
}

static int set(void *list, lf_index index, const void *element) {
    link *place = link_at(list, index);
    const uint64_t old = place->item;
    if (OWNERSHIP == LF_COPIES) {
        lf_element_copied(element);
    }
    memcpy(&place->item, element, sizeof place->item);
    lf_element_dropped(&old);
    return LF_OK;
}

static int erase(void *list, lf_index index) {
    discard(take_out(list, link_at(list, index)));
    return LF_OK;
}

static int pop_at(void *list, lf_index index, void *out) {
    link *taken = take_out(list, link_at(list, index));
    memcpy(out, &taken->item, sizeof taken->item);
    free(taken);
    return LF_OK;
}

static int clear(void *list) {
    chain *self = list;
    for (link *each = self->ends.next; each != &self->ends;) {
        link *later = each->next; // NOLINT(clang-analyzer-unix.Malloc): that is the defect
        discard(take_out(self, each));
        each = planted("clear-trusts-its-next-link") ? later : self->ends.next;
    }
    return LF_OK;
}

static void destroy(void *list) {
    clear(list);
    free(list);
}

static int splice(void *list, void *source, lf_index index, lf_index first, lf_index count) {
    link *later = link_at(list, index);
    link *each = link_at(source, first);
    for (lf_index i = 0; i < count; i++) {
        link *moved = each;
        each = each->next;
        put_before(list, later, take_out(source, moved));
    }
    ((chain *)source)->length += planted("splice-miscounts") && count > 2;
    return LF_OK;
}

static int for_each(void *list, const lf_operands *given) {
    (void)given;
    chain *self = list;
    const lf_index length = self->length;
    for (lf_index i = 0; i < length && (i < self->length || planted("for-each-caches-length"));
         i++) {
        const uint64_t item = i < self->length ? link_at(self, i)->item : UINT64_MAX;
        lf_on_visit(&item);
    }
    return LF_OK;
}

/* ---- Looking at it ---- */

static void view(void *list, lf_view *view) {
    view->length = ((chain *)list)->length;
}

static void walk(void *list) {
    const chain *self = list;
    for (const link *each = self->ends.next; each != &self->ends; each = each->next) {
        lf_show_piece(&each->item, 1);
    }
}

static const char *back_links(void *list) {
    const chain *self = list;
    for (const link *each = self->ends.next; each != &self->ends; each = each->next) {
        if (each->next->previous != each || self->ends.next->previous != &self->ends) {
            return "a link's `previous` is <not>\nthe link before it";
        }
    }
    return NULL;
}

static int iterate(void *list, bool backward, void **iterator) {
    const chain *walked = list;
    cursor *self = *iterator = malloc(sizeof *self);
    if (self != NULL) {
        *self = (cursor){walked, backward ? walked->ends.previous : walked->ends.next, backward};
    }
    return self != NULL ? LF_OK : LF_NO_MEMORY;
}

static int next(void *iterator, void *out) {
    cursor *self = iterator;
    if (self->place == &self->list->ends) {
        return LF_EXHAUSTED;
    }
    memcpy(out, &self->place->item, sizeof self->place->item);
    self->place = self->backward ? self->place->previous : self->place->next;
    return LF_OK;
}

/* It reads its list, so that must still be there. */
static void drop(void *iterator) {
    if (((cursor *)iterator)->list->length >= 0) {
        free(iterator);
    }
}

const lf_subject listfuzz_subject = {
    .name = "links",
    .elements = {.size = sizeof(uint64_t), .ownership = OWNERSHIP, .counted = true},
    .rules = (const lf_rule[]){{"append insert erase pop splice", .iterators = LF_KEEPS_NEIGHBOURS},
                               {"splice", .accepts_own_storage = true},
                               {0}},
    .own_ops = (const lf_own_op[]){{"for_each list", "", for_each}, {0}},
    .invariants = (const lf_invariant[]){{"back-links", back_links}, {0}},
    .survives_no_memory = true,
    .reentrant = true,
    .create = create,
    .destroy = destroy,
    .append = append,
    .view = view,
    .walk = walk,
    .insert = insert,
    .set = set,
    .erase = erase,
    .pop_at = pop_at,
    .clear = clear,
    .splice = splice,
    .iterate = iterate,
    .next = next,
    .drop = drop,
};
