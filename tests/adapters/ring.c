/* A ring buffer of plain values, which grows unless it has the option `fixed` or `overwriting`. */
#include "planted.h"

#include <listfuzz.h>

enum { FIXED_CAPACITY = 6 };

typedef struct ring {
    char *items;
    size_t size, head, length, capacity;
} ring;

typedef struct cursor {
    const ring *list;
    size_t index;
} cursor;

static char *slot(const ring *self, size_t index) {
    return self->items + (self->head + index) % self->capacity * self->size;
}

static void copy_slot(const ring *self, size_t to, const void *from) {
    memmove(slot(self, to), from, self->size);
}

static int reserve(void *list, lf_index wanted) {
    ring *self = list;
    const size_t capacity = (size_t)wanted;
    if (capacity <= self->capacity) {
        return LF_OK;
    }
    if (self->capacity > 0 && !lf_has_option("growing")) {
        return LF_NOT_SUPPORTED;
    }
    char *items =
        planted("wraps-bytes") && capacity == SIZE_MAX ? malloc(1) : calloc(capacity, self->size);
    if (items == NULL) {
        return LF_NO_MEMORY;
    }
    for (size_t i = 0; i < self->length; i++) {
        const bool is_lost = planted("growth-forgets-wrap") && self->head + i >= self->capacity;
        memcpy(items + i * self->size, slot(self, is_lost ? 0 : i), self->size);
    }
    free(self->items);
    *self = (ring){items, self->size, 0, self->length, capacity};
    return LF_OK;
}

static int make_room(ring *self, size_t more) {
    const size_t wanted = self->length + more;
    return wanted <= self->capacity ? LF_OK : reserve(self, (lf_index)(2 * wanted));
}

static void destroy(void *list) {
    free(((ring *)list)->items);
    free(list);
}

static void *create(size_t element_size) {
    ring *self = malloc(sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    *self = (ring){.size = element_size};
    if (!lf_has_option("growing") && reserve(self, FIXED_CAPACITY) != LF_OK) {
        destroy(self);
        return NULL;
    }
    return self;
}

static lf_index longest(void *list) {
    (void)list;
    return lf_has_option("overwriting") ? FIXED_CAPACITY : PTRDIFF_MAX;
}

static int shift(void *list, void *out) {
    ring *self = list;
    memcpy(out, slot(self, 0), self->size);
    self->head = (self->head + 1) % self->capacity;
    self->length--;
    return LF_OK;
}

static int append(void *list, const void *element) {
    ring *self = list;
    char saved[LF_MAX_ELEMENT_SIZE];
    memcpy(saved, element, self->size);
    if ((lf_index)self->length == longest(self)) {
        self->head = (self->head + !planted("overwrite-keeps-head")) % self->capacity;
        self->length--;
    }
    const int status = make_room(self, 1);
    if (status == LF_OK) {
        copy_slot(self, self->length++, saved);
    } else if (status == LF_NOT_SUPPORTED && planted("full-ring-is-written")) {
        copy_slot(self, self->length, saved);
    }
    return status;
}

static int set(void *list, lf_index index, const void *element) {
    const ring *self = list;
    if (planted("set-clears-first")) {
        memset(slot(self, (size_t)index), 0, self->size);
    }
    copy_slot(self, (size_t)index, element);
    return LF_OK;
}

static int erase_range(void *list, lf_index index, lf_index count) {
    ring *self = list;
    if ((size_t)index == self->length) {
        return LF_NOT_SUPPORTED;
    }
    self->length -= (size_t)count;
    for (size_t i = (size_t)index; i < self->length; i++) {
        copy_slot(self, i, slot(self, i + (size_t)count));
    }
    return LF_OK;
}

static int swap(void *list, void *other) {
    const ring first = *(ring *)list;
    *(ring *)list = *(ring *)other;
    *(ring *)other = first;
    ((ring *)other)->head = planted("swap-forgets-head") ? 0 : first.head;
    return LF_OK;
}

static int move(void *list, void *source) {
    ring *self = list;
    ring *donor = source;
    const int status = make_room(self, donor->length);
    for (size_t i = 0; i < donor->length && status == LF_OK; i++) {
        copy_slot(self, self->length++, slot(donor, i));
    }
    if (status == LF_OK && lf_has_option("growing")) {
        free(donor->items);
        *donor = (ring){NULL, donor->size, .capacity = planted("donor-keeps-capacity") ? 4 : 0};
    }
    donor->length = status == LF_OK ? 0 : donor->length;
    return status;
}

/* ---- Ops of its own ---- */

static int skip(void *list, const lf_operands *given) {
    ring *self = list;
    const size_t count = (size_t)given->numbers[0];
    if (count > self->length) {
        return LF_OUT_OF_RANGE;
    }
    self->head = count > 0 ? (self->head + count) % self->capacity : self->head;
    self->length -= count - (planted("skip-is-short") && count > 2);
    return LF_OK;
}

static int cycle(void *list, const lf_operands *given) {
    shift(list, given->out);
    return append(list, given->elements);
}

static int split_off(void *list, const lf_operands *given) {
    ring *self = list;
    const size_t index = (size_t)given->numbers[0];
    ring *tail = *given->made = create(self->size);
    int status = tail != NULL ? LF_OK : LF_NO_MEMORY;
    for (size_t i = index; i < self->length && status == LF_OK; i++) {
        status = append(tail, slot(self, i));
    }
    if (status != LF_OK && tail != NULL && !planted("failed-split-leaks")) {
        destroy(tail);
    }
    self->length = status == LF_OK ? index : self->length;
    return status;
}

/* Keeps every other item. */
static int thin(void *list, const lf_operands *given) {
    (void)given;
    ring *self = list;
    const size_t kept = self->length / 2;
    for (size_t i = 0; i < kept; i++) {
        copy_slot(self, i, slot(self, 2 * i + 1 + planted("thin-reads-past-the-end")));
    }
    self->length = kept;
    return LF_OK;
}

/* ---- Looking at it ---- */

static void view(void *list, lf_view *view) {
    const ring *self = list;
    *view = (lf_view){self->items, self->size, (lf_index)self->length, (lf_index)self->capacity};
}

static void walk(void *list) {
    const ring *self = list;
    const size_t to_the_end = self->capacity - self->head;
    const size_t first = self->length < to_the_end ? self->length : to_the_end;
    lf_show_piece(first > 0 ? slot(self, 0) : NULL, (lf_index)first);
    lf_show_piece(self->items, (lf_index)(self->length - first));
}

static int iterate(void *list, bool backward, void **iterator) {
    if (backward) {
        return LF_NOT_SUPPORTED;
    }
    cursor *self = *iterator = malloc(sizeof *self);
    if (self != NULL) {
        *self = (cursor){list, 0};
    }
    return self != NULL ? LF_OK : LF_NO_MEMORY;
}

static int next(void *iterator, void *out) {
    cursor *self = iterator;
    const size_t length = self->list->length;
    if (planted("iterator-steps-over-the-end") ? self->index == length : self->index >= length) {
        return LF_EXHAUSTED;
    }
    memcpy(out, slot(self->list, self->index++), self->list->size);
    return LF_OK;
}

static void drop(void *iterator) {
    free(iterator);
}

/* No op leads here. */
size_t ring_bytes(const ring *self);
size_t ring_bytes(const ring *self) {
    return self->length * self->size;
}

const lf_subject listfuzz_subject = {
    .name = "ring",
    .options = {"growing fixed overwriting"},
    .rules = (const lf_rule[]){{"append set swap", .accepts_own_storage = true},
                               {"append shift skip thin", .iterators = LF_KEEPS_INDEX},
                               {"skip", LF_REFUSED},
                               {0}},
    .own_ops = (const lf_own_op[]){{"skip list size", "erase_range list 0 size", skip},
                                   {"cycle list item", "shift list; append list item", cycle},
                                   {"split_off name list index",
                                    "slice name list index; delete list index", split_off},
                                   {"thin list", NULL, thin},
                                   {0}},
    .negatives = LF_AS_UNSIGNED,
    .survives_no_memory = true,
    .create = create,
    .destroy = destroy,
    .append = append,
    .view = view,
    .walk = walk,
    .longest = longest,
    .shift = shift,
    .set = set,
    .erase_range = erase_range,
    .reserve = reserve,
    .swap = swap,
    .move = move,
    .iterate = iterate,
    .next = next,
    .drop = drop,
};
