/* A sound array of values that follows whatever rules its own `listfuzz_subject` states, so any
 * finding in it is a false alarm. The compiler's command line chooses them:
 *   FIELDS        initialisers that add to or override those of `listfuzz_subject`
 *   RANGE         the lf_range_rule of every op that takes an index
 *   INLINE_BYTES  the size of a small buffer inside the header
 *   SPARE_HEADERS how many released headers a free list keeps
 *   POOLED        1 to take all memory from a static pool */
#include <listfuzz.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#ifndef FIELDS
#define FIELDS
#endif
#ifndef RANGE
#define RANGE LF_FORBIDDEN
#endif
#ifndef INLINE_BYTES
#define INLINE_BYTES 0
#endif
#ifndef SPARE_HEADERS
#define SPARE_HEADERS 0
#endif
#ifndef POOLED
#define POOLED 0
#endif
#define UNUSED __attribute__((unused)) /* unless FIELDS names it */

enum { POOL_BYTES = 1 << 29, MAX_BUFFER = 64 << 20 };

typedef struct array {
    char *items;
    size_t size, length, capacity;
    struct array *next_spare;
    alignas(void *) char small[INLINE_BYTES + 1];
} array;

static const lf_elements *const elements = &listfuzz_subject.elements;
static const lf_range_rule range = RANGE;

/* ---- Memory ---- */

static array *spare;
static int spare_count;
static size_t pool_used;

static void *allocate(size_t bytes) {
    static alignas(16) char pool[POOLED ? POOL_BYTES : 1];
    if (!POOLED) {
        return malloc(bytes);
    }
    void *block = pool + pool_used;
    pool_used += (bytes + 15) & ~(size_t)15;
    return block;
}

static void deallocate(void *block) {
    if (!POOLED) {
        free(block);
    }
}

static void reset(void) {
    pool_used = 0;
}

/* ---- Elements: plain bytes, or with DEEP, a pointer to a block that holds the id ---- */

static void make_deep(const lf_recipe *recipe, void *out) {
    lf_pause_faults();
    lf_id *id = *(lf_id **)out = malloc(sizeof *id);
    lf_resume_faults();
    *id = recipe->id;
}

static lf_id identify_deep(const void *element) {
    return **(lf_id *const *)element;
}

static void release_deep(const void *element) {
    free(*(lf_id *const *)element);
}

#define DEEP                                                                                       \
    .elements.size = sizeof(lf_id *), .elements.make = make_deep,                                  \
    .elements.identify = identify_deep, .elements.release = release_deep

static void duplicate(const array *self, void *to, const void *from) {
    memcpy(to, from, self->size);
    if (elements->make == make_deep && *(lf_id **)to != NULL) {
        make_deep(&(lf_recipe){.id = identify_deep(from)}, to);
    }
    if (elements->counted) {
        lf_element_copied(to);
    }
}

static void drop(const void *element) {
    if (elements->counted) {
        lf_element_dropped(element);
    }
    if (elements->make == make_deep) {
        release_deep(element);
    }
}

/* ---- The array ---- */

static char *slot(const array *self, size_t index) {
    return self->items + index * self->size;
}

static int move_to(array *self, size_t capacity) {
    char *items = capacity <= MAX_BUFFER / self->size ? allocate(capacity * self->size) : NULL;
    if (items == NULL) {
        return LF_FAILED;
    }
    memcpy(items, self->items, self->length * self->size);
    if (self->items != self->small) {
        deallocate(self->items);
    }
    self->items = items;
    self->capacity = capacity;
    return LF_OK;
}

static int reserve(void *list, lf_index capacity) {
    array *self = list;
    const size_t wanted = (size_t)capacity;
    if (wanted <= self->capacity) {
        return LF_OK;
    }
    return move_to(self, wanted > 2 * self->capacity ? wanted : 2 * self->capacity);
}

static int trim(void *list) {
    array *self = list;
    return self->items == self->small ? LF_OK : move_to(self, self->length);
}

static void *create(size_t element_size) {
    array *self = spare != NULL ? spare : allocate(sizeof *self);
    if (spare != NULL) {
        spare = spare->next_spare;
        spare_count--;
    }
    if (self != NULL) {
        *self = (array){self->small, element_size, 0, INLINE_BYTES / element_size};
    }
    return self;
}

static void close_gap(array *self, size_t index, size_t count) {
    self->length -= count;
    memmove(slot(self, index), slot(self, index + count), (self->length - index) * self->size);
}

static int cut(array *self, size_t index, size_t count) {
    for (size_t i = 0; i < count; i++) {
        drop(slot(self, index + i));
    }
    close_gap(self, index, count);
    return LF_OK;
}

static int clear(void *list) {
    return cut(list, 0, ((array *)list)->length);
}

static void destroy(void *list) {
    array *self = list;
    clear(self);
    if (self->items != self->small) {
        deallocate(self->items);
    }
    if (spare_count < SPARE_HEADERS) {
        self->next_spare = spare;
        spare = self;
        spare_count++;
    } else {
        deallocate(self);
    }
}

/* Whether the op goes ahead, at an index that should be below `end`. */
static bool settle(const array *self, lf_index *index, size_t end) {
    if (*index < 0 && listfuzz_subject.negatives == LF_FROM_END) {
        *index += (lf_index)self->length;
    }
    if ((size_t)*index >= end && range == LF_CLAMPED && end > 0) {
        *index = *index < 0 && listfuzz_subject.negatives == LF_FROM_END ? 0 : (lf_index)end - 1;
    }
    return (size_t)*index < end;
}

static int out_of_range(void) {
    return range == LF_IGNORED ? LF_OK : LF_OUT_OF_RANGE;
}

/* Leaves `count` blank slots at `index`. */
static int open_gap(array *self, size_t index, size_t count) {
    if (count > MAX_BUFFER || reserve(self, (lf_index)(self->length + count)) != LF_OK) {
        return LF_FAILED;
    }
    memmove(slot(self, index + count), slot(self, index), (self->length - index) * self->size);
    memset(slot(self, index), 0, count * self->size);
    self->length += count;
    return LF_OK;
}

static int insert_many(void *list, lf_index index, const void *items, lf_index count) {
    array *self = list;
    const bool in_range = settle(self, &index, self->length + 1);
    const int status = in_range ? open_gap(self, (size_t)index, (size_t)count) : out_of_range();
    for (size_t i = 0; i < (size_t)count; i++) {
        const char *item = (const char *)items + i * self->size;
        if (!in_range || status != LF_OK) {
            if (elements->ownership == LF_TAKES) {
                drop(item);
            }
        } else if (elements->ownership == LF_COPIES) {
            duplicate(self, slot(self, (size_t)index + i), item);
        } else {
            memcpy(slot(self, (size_t)index + i), item, self->size);
        }
    }
    return status;
}

static int insert(void *list, lf_index index, const void *element) {
    alignas(void *) char saved[LF_MAX_ELEMENT_SIZE]; /* the element may lie in the buffer */
    return insert_many(list, index, memcpy(saved, element, ((array *)list)->size), 1);
}

static int append(void *list, const void *element) {
    return insert(list, (lf_index)((array *)list)->length, element);
}

static int resize(void *list, lf_index length) {
    array *self = list;
    const size_t wanted = (size_t)length;
    if (length < 0) {
        return LF_FAILED;
    }
    return wanted < self->length ? cut(self, wanted, self->length - wanted)
                                 : open_gap(self, self->length, wanted - self->length);
}

static int get(void *list, lf_index index, void *out) {
    array *self = list;
    if (!settle(self, &index, self->length)) {
        return out_of_range();
    }
    memcpy(out, slot(self, (size_t)index), self->size);
    return LF_OK;
}

static int pop_at(void *list, lf_index index, void *out) {
    array *self = list;
    if (!settle(self, &index, self->length)) {
        return out_of_range();
    }
    memcpy(out, slot(self, (size_t)index), self->size);
    close_gap(self, (size_t)index, 1);
    return LF_OK;
}

static int erase(void *list, lf_index index) {
    array *self = list;
    return settle(self, &index, self->length) ? cut(self, (size_t)index, 1) : out_of_range();
}

static int erase_range(void *list, lf_index index, lf_index count) {
    array *self = list;
    if (!settle(self, &index, self->length + 1)) {
        return out_of_range();
    }
    const size_t left = self->length - (size_t)index;
    if ((size_t)count > left) {
        return range == LF_CLAMPED ? cut(self, (size_t)index, left) : out_of_range();
    }
    return cut(self, (size_t)index, (size_t)count);
}

static int swap_remove(void *list, lf_index index) {
    array *self = list;
    if (!settle(self, &index, self->length)) {
        return out_of_range();
    }
    drop(slot(self, (size_t)index));
    self->length--;
    memmove(slot(self, (size_t)index), slot(self, self->length), self->size);
    return LF_OK;
}

static int prepend(void *list, const void *element) {
    return insert(list, 0, element);
}

static int shift(void *list, void *out) {
    return pop_at(list, 0, out);
}

static int rotate(void *list, lf_index count) {
    const array *self = list;
    char last[LF_MAX_ELEMENT_SIZE];
    const lf_index length = (lf_index)self->length;
    for (count = length > 0 ? (count % length + length) % length : 0; count > 0; count--) {
        memcpy(last, slot(self, self->length - 1), self->size);
        memmove(slot(self, 1), slot(self, 0), (self->length - 1) * self->size);
        memcpy(slot(self, 0), last, self->size);
    }
    return LF_OK;
}

static int extend(void *list, void *source) {
    array *self = list;
    const size_t start = self->length;
    const size_t count = ((array *)source)->length;
    const int status = open_gap(self, start, count);
    for (size_t i = 0; i < count && status == LF_OK; i++) {
        duplicate(self, slot(self, start + i), slot(source, i));
    }
    return status;
}

static int splice(void *list, void *source, lf_index index, lf_index first, lf_index count) {
    array *self = list;
    settle(self, &index, self->length + 1);
    const int status = open_gap(self, (size_t)index, (size_t)count);
    if (status == LF_OK) {
        memcpy(slot(self, (size_t)index), slot(source, (size_t)first), (size_t)count * self->size);
        close_gap(source, (size_t)first, (size_t)count);
    }
    return status;
}

/* An op of its own, with a count of fresh elements. */
static int prepend_all(void *list, const lf_operands *given) {
    return insert_many(list, 0, given->elements, given->numbers[0]);
}

/* Another, whose effect it does not state. */
static int displace(void *list, const lf_operands *given) {
    const int status = insert(list, given->numbers[0], given->elements);
    return status == LF_OK ? erase(list, 0) : status;
}

static int sort(void *list) {
    array *self = list;
    qsort(self->items, self->length, self->size, lf_order);
    return LF_OK;
}

static void view(void *list, lf_view *view) {
    const array *self = list;
    *view = (lf_view){self->items, self->size, (lf_index)self->length, (lf_index)self->capacity};
}

/* A padded copy, with no capacity. It needs `fill`. */
UNUSED static void view_copy(void *list, lf_view *view) {
    static char copy[2 * MAX_BUFFER];
    const array *self = list;
    view->items = copy;
    view->stride = self->size + 8;
    view->length = (lf_index)self->length;
    for (size_t i = 0; i < self->length; i++) {
        memcpy(copy + i * view->stride, slot(self, i), self->size);
    }
}

UNUSED static void fill(void *list, lf_index index, const void *element) {
    memcpy(slot(list, (size_t)index), element, ((array *)list)->size);
}

/* ---- Faults in an array ---- */

UNUSED static int clear_without_hook(void *list) {
    ((array *)list)->length = 0;
    return LF_OK;
}

UNUSED static int append_with_last_byte_wrong(void *list, const void *element) {
    array *self = list;
    const int status = append(self, element);
    if (status == LF_OK && self->length == 3) {
        slot(self, 3)[-1] ^= 1;
    }
    return status;
}

UNUSED static int create_sized(size_t element_size, lf_index length, void **made) {
    *made = create(element_size);
    if (*made != NULL && resize(*made, length) != LF_OK) {
        destroy(*made);
        *made = NULL;
    }
    return *made != NULL ? LF_OK : LF_FAILED;
}

UNUSED static void *create_with_no_buffer(size_t element_size) {
    array *self = create(element_size);
    if (self != NULL) {
        self->capacity = 4;
    }
    return self;
}

/* ---- Mistakes in an adapter ---- */

UNUSED static void view_without_length(void *list, lf_view *view) {
    view->items = ((array *)list)->items;
}

UNUSED static lf_id identify_as_first(const void *element) {
    (void)element;
    return 1;
}

UNUSED static int decline(void *list, const void *element) {
    (void)list;
    (void)element;
    return LF_NOT_SUPPORTED;
}

UNUSED static int copy_without_result(void *list, void **made) {
    (void)list;
    (void)made;
    return LF_OK;
}

UNUSED static void destroy_counting(void *list) {
    lf_element_dropped((const char[LF_MAX_ELEMENT_SIZE]){0});
    destroy(list);
}

const lf_subject listfuzz_subject = {
    .name = "array",
    .reset = reset,
    .rules =
        (const lf_rule[]){{"insert insert_many get pop shift erase erase_range swap_remove", RANGE},
                          {0}},
    .survives_no_memory = true,
    .accepts_own_storage = true,
    .amortised = true,
    .resize_zeroes = true,
    .create = create,
    .destroy = destroy,
    .append = append,
    .view = view,
    .resize = resize,
    .get = get,
    .pop_at = pop_at,
    .insert = insert,
    .insert_many = insert_many,
    .erase = erase,
    .erase_range = erase_range,
    .swap_remove = swap_remove,
    .prepend = prepend,
    .shift = shift,
    .rotate = rotate,
    .clear = clear,
    .reserve = reserve,
    .trim = trim,
    .sort = sort,
    .extend = extend,
    .splice = splice,
    .own_ops =
        (const lf_own_op[]){{"prepend_all list count", "insert_many list 0 count", prepend_all},
                            {"displace list index item", NULL, displace},
                            {0}},
    FIELDS};
