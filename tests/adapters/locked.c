/* An array with a lock, for two threads. Compile it with SEMAPHORES, C11_MUTEX or ATOMIC_FLAG
 * defined for another kind of lock. */
#include "planted.h"

#include <listfuzz.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <threads.h>

typedef struct array {
    pthread_mutex_t mutex;
    sem_t semaphore;
    mtx_t c11_mutex;
    atomic_flag flag;
    char *items;
    size_t size;
    lf_index length, capacity;
} array;

#ifdef SEMAPHORES
static void lock(array *self) {
    while (sem_wait(&self->semaphore) != 0) {
    }
}

static void unlock(array *self) {
    sem_post(&self->semaphore);
}
#elif defined C11_MUTEX
static void lock(array *self) {
    mtx_lock(&self->c11_mutex);
}

static void unlock(array *self) {
    mtx_unlock(&self->c11_mutex);
}
#elif defined ATOMIC_FLAG
static void lock(array *self) {
    while (atomic_flag_test_and_set(&self->flag)) {
    }
}

static void unlock(array *self) {
    atomic_flag_clear(&self->flag);
}
#else
static void lock(array *self) {
    pthread_mutex_lock(&self->mutex);
}

static void unlock(array *self) {
    pthread_mutex_unlock(&self->mutex);
}
#endif

static void lock_unless(const char *defect, array *self) {
    if (!planted(defect)) {
        lock(self);
    }
}

static void unlock_unless(const char *defect, array *self) {
    if (!planted(defect)) {
        unlock(self);
    }
}

static void blink_if(const char *defect, array *self) {
    if (planted(defect)) {
        unlock(self);
        lock(self);
    }
}

static void lock_both(array *self, array *other, bool in_order) {
    const bool is_first = !in_order || (uintptr_t)self < (uintptr_t)other;
    lock(is_first ? self : other);
    lock(is_first ? other : self);
}

static char *slot(const array *self, lf_index index) {
    return self->items + (size_t)index * self->size;
}

static void copy_item(const array *self, void *to, const void *from) {
    memcpy(to, from, self->size);
    lf_element_copied(to);
}

static bool make_room(array *self, lf_index more) {
    if (self->length + more <= self->capacity) {
        return true;
    }
    const lf_index capacity = 2 * (self->length + more);
    char *items = realloc(self->items, (size_t)capacity * self->size);
    self->items = items != NULL ? items : self->items;
    self->capacity = items != NULL ? capacity : self->capacity;
    return items != NULL;
}

static void *create(size_t element_size) {
    array *self = malloc(sizeof *self);
    if (self != NULL) {
        *self = (array){.size = element_size};
        pthread_mutex_init(&self->mutex, NULL);
        sem_init(&self->semaphore, 0, 1);
        mtx_init(&self->c11_mutex, mtx_plain);
    }
    return self;
}

static int append(void *list, const void *element) {
    array *self = list;
    lock(self);
    const bool has_room = make_room(self, 1);
    blink_if("append-relocks-after-growing", self);
    const lf_index index = self->length;
    blink_if("append-keeps-an-old-length", self);
    if (has_room) {
        self->length = index + 1;
        char *const place = slot(self, index);
        if (planted("append-fills-its-slot-late")) {
            unlock(self);
        }
        copy_item(self, place, element);
    }
    if (!has_room || !planted("append-fills-its-slot-late")) {
        unlock(self);
    }
    return has_room ? LF_OK : LF_NO_MEMORY;
}

static int get(void *list, lf_index index, void *out) {
    array *self = list;
    lock_unless("get-takes-no-lock", self);
    const char *item = index < self->length ? slot(self, index) : NULL;
    blink_if("get-reads-after-unlocking", self);
    if (item != NULL) {
        memcpy(out, item, self->size);
    }
    if (item != NULL || !planted("get-keeps-its-lock")) {
        unlock_unless("get-takes-no-lock", self);
    }
    return item != NULL ? LF_OK : LF_OUT_OF_RANGE;
}

static int set(void *list, lf_index index, const void *element) {
    array *self = list;
    char old[LF_MAX_ELEMENT_SIZE];
    lock(self);
    const bool is_there = index < self->length;
    if (is_there) {
        memcpy(old, slot(self, index), self->size);
        blink_if("set-relocks-before-storing", self);
        copy_item(self, slot(self, index), element);
    }
    unlock(self);
    if (is_there) {
        lf_element_dropped(old);
    }
    return is_there ? LF_OK : LF_OUT_OF_RANGE;
}

static int pop(void *list, void *out) {
    array *self = list;
    lock(self);
    const bool has_item = self->length > 0;
    blink_if("pop-checks-too-early", self);
    if (has_item) {
        memcpy(out, slot(self, --self->length), self->size);
    }
    unlock(self);
    return has_item ? LF_OK : LF_OUT_OF_RANGE;
}

/* Nothing is promised of an index out of range. */
static int erase(void *list, lf_index index) {
    array *self = list;
    lock(self);
    lf_element_dropped(slot(self, index));
    self->length--;
    memmove(slot(self, index), slot(self, index + 1), (size_t)(self->length - index) * self->size);
    unlock(self);
    return LF_OK;
}

static int clear(void *list) {
    array *self = list;
    lock(self);
    while (self->length > 0) {
        lf_element_dropped(slot(self, --self->length));
        blink_if("clear-goes-one-at-a-time", self);
    }
    free(self->items);
    blink_if("clear-leaves-a-freed-buffer", self);
    self->items = NULL;
    self->capacity = 0;
    unlock(self);
    return LF_OK;
}

static void destroy(void *list) {
    clear(list);
    pthread_mutex_destroy(&((array *)list)->mutex);
    free(list);
}

static bool append_all(array *self, const array *source) {
    const lf_index count = source->length;
    const bool has_room = make_room(self, count);
    for (lf_index i = 0; i < count && has_room; i++) {
        copy_item(self, slot(self, self->length++), slot(source, i));
    }
    return has_room;
}

static int extend(void *list, void *source) {
    if (planted("extend-leaves-its-source-unlocked")) {
        lock(list);
    } else {
        lock_both(list, source, true);
    }
    const bool has_room = append_all(list, source);
    unlock_unless("extend-leaves-its-source-unlocked", source);
    unlock(list);
    return has_room ? LF_OK : LF_NO_MEMORY;
}

static int copy(void *list, void **made) {
    *made = create(((array *)list)->size);
    lock_unless("copy-takes-no-lock", list);
    const bool has_room = *made != NULL && append_all(*made, list);
    unlock_unless("copy-takes-no-lock", list);
    if (*made != NULL && !has_room) {
        destroy(*made);
    }
    return has_room ? LF_OK : LF_NO_MEMORY;
}

static int swap(void *list, void *source) {
    array *self = list;
    array *other = source;
    lock_both(self, other, !planted("swap-locks-in-any-order"));
    char *const items = self->items;
    const lf_index length = self->length;
    const lf_index capacity = self->capacity;
    self->items = other->items;
    self->length = other->length;
    self->capacity = other->capacity;
    other->items = items;
    other->length = length;
    other->capacity = capacity;
    unlock(other);
    unlock(self);
    return LF_OK;
}

/* Other threads may see it half done. */
static int reverse(void *list) {
    array *self = list;
    char item[LF_MAX_ELEMENT_SIZE];
    lock(self);
    for (lf_index i = 0; i < self->length / 2; i++) {
        char *const other =
            slot(self, self->length - 1 - i + (planted("reverse-is-wrong") && i == 0));
        memcpy(item, other, self->size);
        memmove(other, slot(self, i), self->size);
        memcpy(slot(self, i), item, self->size);
        unlock(self);
        lock(self);
    }
    unlock(self);
    return LF_OK;
}

static int reserve(void *list, lf_index capacity) {
    array *self = list;
    static volatile int reservations; /* a statistic, which only TSan can see go wrong */
    if (planted("statistic-is-unlocked")) {
        reservations++;
    }
    lock(self);
    const bool has_room = make_room(self, capacity - self->length);
    unlock(self);
    return has_room ? LF_OK : LF_NO_MEMORY;
}

static void view(void *list, lf_view *view) {
    const array *self = list;
    *view = (lf_view){self->items, self->size, self->length, self->capacity};
}

const lf_subject listfuzz_subject = {
    .name = "locked",
    .elements.counted = true,
    .rules =
        (const lf_rule[]){{"get set pop", LF_REFUSED}, {"reverse", .threads = LF_NOT_ATOMIC}, {0}},
    .survives_no_memory = true,
    .amortised = true,
    .thread_safe = true,
    .create = create,
    .destroy = destroy,
    .append = append,
    .view = view,
    .get = get,
    .set = set,
    .pop = pop,
    .erase = erase,
    .clear = clear,
    .extend = extend,
    .copy = copy,
    .swap = swap,
    .reverse = reverse,
    .reserve = reserve,
};
