#include "memory.h"

#include "catalogue.h"
#include "frames.h"
#include "run/model/blocks.h"
#include "run/model/frame.h"
#include "run/model/heap.h"
#include "run/model/stop.h"
#include "run/model/turns.h"

#include <fcntl.h>

enum {
    UNSET_BYTE = 0xcd, /* as under PYTHONMALLOC=debug */
    /* Not its 0xdd, which a free-threaded collector would read as the bits of a tracked object. */
    FREED_BYTE = 0xde,
    GUARD_BYTE = 0xfd,
    OBJECT_GUARD = 16,
    TABLE_BITS = 16,
    MOST_TRACKED = 1 << (TABLE_BITS - 1),
    LARGEST_TRACKED = 1 << 12,
    ROOM_FOR_VALUES = 32 << 20,         /* in larger blocks, which may be a sequence's buffer */
    LARGEST_HEADER = 4 * sizeof(void *) /* that comes before an object in its block */
};

static PyMemAllocatorEx their_memory;
static PyMemAllocatorEx their_objects;
static PyMemAllocatorEx their_raw;
static thread_local bool is_in_their_objects;

/* No real allocator fails to make a block smaller. The interpreter does not expect that either, and
 * a callee is not to be blamed for what follows. */
static bool is_spared(size_t size, size_t old_size) {
    return lf_thread.calling_out && size <= old_size;
}

/* ---- Buffers come from the harness, which guards them. ---- */

static void *memory_malloc(void *context, size_t size) {
    (void)context;
    return lf_malloc(size);
}

static void *memory_calloc(void *context, size_t count, size_t size) {
    (void)context;
    return lf_calloc(count, size);
}

/* CPython wants a pointer for 0 bytes too. */
static void *memory_realloc(void *context, void *block, size_t size) {
    const PyMemAllocatorEx *theirs = context;
    lf_take_turn();
    const lf_block *old = block != NULL ? lf_blocks_find(block) : NULL;
    if (block != NULL && old == NULL) {
        return theirs->realloc(theirs->ctx, block, size);
    }
    if (old == NULL || !is_spared(size, old->size)) {
        return lf_realloc(block, size > 0 ? size : 1);
    }
    lf_pause_faults();
    return resumed(lf_realloc(block, size > 0 ? size : 1));
}

static void memory_free(void *context, void *block) {
    const PyMemAllocatorEx *theirs = context;
    if (lf_owns(block)) {
        lf_free(block);
    } else {
        theirs->free(theirs->ctx, block);
    }
}

/* ---- So do raw blocks, but only those that an extension's call asks for. ---- */

static bool takes_raw(void) {
    return !is_in_their_objects && is_in_third_party();
}

static void *raw_malloc(void *context, size_t size) {
    return takes_raw() ? memory_malloc(context, size) : their_raw.malloc(their_raw.ctx, size);
}

static void *raw_calloc(void *context, size_t count, size_t size) {
    return takes_raw() ? memory_calloc(context, count, size)
                       : their_raw.calloc(their_raw.ctx, count, size);
}

static void *raw_realloc(void *context, void *block, size_t size) {
    return block != NULL ? memory_realloc(context, block, size) : raw_malloc(context, size);
}

/* ---- Objects stay with the interpreter's allocator, where a free-threaded collector looks. ----
 */

typedef enum fate : uint8_t { GONE, LIVE, HELD_BACK } fate;

typedef struct tracked {
    unsigned char *block;
    uint32_t size;
    fate fate;
    bool is_operand;
} tracked;

static tracked table[1 << TABLE_BITS];
static tracked *used[MOST_TRACKED];
static size_t used_count;
static size_t large_room;
static bool is_tracking;

/* The block's entry, or else an empty one. */
static tracked *entry_for(const void *block) {
    size_t place = (size_t)((uintptr_t)block * 0x9e3779b97f4a7c15U >> (64 - TABLE_BITS));
    while (table[place].block != NULL && table[place].block != block) {
        place = (place + 1) % (1 << TABLE_BITS);
    }
    return &table[place];
}

static void *track(void *block, size_t size) {
    if (is_tracking && block != NULL && size <= Py_MAX(LARGEST_TRACKED, large_room) &&
        used_count < MOST_TRACKED) {
        large_room -= size > LARGEST_TRACKED ? size : 0;
        tracked *entry = entry_for(block);
        used[used_count] = entry;
        used_count += entry->block == NULL;
        *entry = (tracked){block, (uint32_t)size, LIVE};
    }
    return block;
}

/* What follows a tracked object, where no sanitizer watches it. */
static size_t guard_size(void) {
    return is_tracking && lf_heap_is_guarded() ? OBJECT_GUARD : 0;
}

/* Their allocator takes a large block from the raw one, which is not to count it again. */
static void *resize_object(void *context, void *block, size_t size) {
    is_in_their_objects = true;
    unsigned char *moved = block != NULL
                               ? their_objects.realloc(context, block, size + guard_size())
                               : their_objects.malloc(context, size + guard_size());
    is_in_their_objects = false;
    if (moved != NULL) {
        memset(moved + size, lf_filling_of(GUARD_BYTE), guard_size());
        lf_count_blocks(block == NULL);
    }
    return moved;
}

static void *new_object(void *context, size_t size, int filling) {
    void *block = lf_may_allocate(size) ? resize_object(context, NULL, size) : NULL;
    return block != NULL ? track(memset(block, filling, size), size) : NULL;
}

/* The filling makes a read of a field that was never set go wrong in the same way every time. */
static void *object_malloc(void *context, size_t size) {
    return new_object(context, size, lf_filling_of(UNSET_BYTE));
}

static void *object_calloc(void *context, size_t count, size_t size) {
    return new_object(context, count * size, 0);
}

/* A free-threaded interpreter may unlock an object that it has just freed. Neither of its
 * allocators minds, so no script could show that. `ob_mutex` is in one of two places. */
static bool may_be_lock(size_t offset) {
    return IS_FREE_THREADED && (offset == sizeof(void *) + 2 || offset == 3 * sizeof(void *) + 2);
}

static void overwrite(unsigned char *block, size_t size) {
    const size_t head = IS_FREE_THREADED ? Py_MIN(size, (size_t)LARGEST_HEADER) : 0;
    for (size_t i = 0; i < head; i++) {
        block[i] = may_be_lock(i) ? block[i] : FREED_BYTE;
    }
    memset(block + head, FREED_BYTE, size - head);
}

static void forget_locks(const tracked *entry) {
    for (size_t i = 0; IS_FREE_THREADED && i < entry->size && i < LARGEST_HEADER; i++) {
        entry->block[i] = may_be_lock(i) ? FREED_BYTE : entry->block[i];
    }
}

/* ASan holds blocks back by itself, and can then say where one was freed. */
static void object_free(void *context, void *block) {
    lf_count_blocks(-(block != NULL));
    tracked *entry = is_tracking && block != NULL ? entry_for(block) : &(tracked){0};
    lf_violation violation;
    if (!lf_check_freed_once(entry->fate == HELD_BACK, &violation)) {
        lf_fail(&violation, (lf_claim){0});
    }
    if (entry->fate == LIVE) {
        overwrite(block, lf_running.fills_otherwise ? 0 : entry->size);
        entry->fate = lf_heap_is_guarded() ? HELD_BACK : GONE;
    }
    if (entry->fate != HELD_BACK) {
        their_objects.free(context, block);
    }
    lf_offer_turn();
}

/* A tracked block always moves, which makes every stale pointer show. */
static void *object_realloc(void *context, void *block, size_t size) {
    lf_take_turn();
    const tracked *old = is_tracking && block != NULL ? entry_for(block) : &(tracked){0};
    if (!is_spared(size, old->size) && !lf_may_allocate(size)) {
        return NULL;
    }
    if (block != NULL && old->fate != LIVE) {
        return track(resize_object(context, block, size), size);
    }
    void *moved = resize_object(context, NULL, size);
    if (moved != NULL) {
        memset(moved, lf_filling_of(UNSET_BYTE), size);
    }
    if (moved != NULL && block != NULL) {
        memcpy(moved, block, Py_MIN(size, old->size));
        object_free(context, block);
    }
    return track(moved, size);
}

void wrap_allocators(void) {
    PyMem_GetAllocator(PYMEM_DOMAIN_MEM, &their_memory);
    PyMem_GetAllocator(PYMEM_DOMAIN_RAW, &their_raw);
    PyMem_SetAllocator(PYMEM_DOMAIN_RAW, &(PyMemAllocatorEx){&their_raw, raw_malloc, raw_calloc,
                                                             raw_realloc, memory_free});
    PyMem_GetAllocator(PYMEM_DOMAIN_OBJ, &their_objects);
    PyMem_SetAllocator(PYMEM_DOMAIN_MEM,
                       &(PyMemAllocatorEx){&their_memory, memory_malloc, memory_calloc,
                                           memory_realloc, memory_free});
    PyMem_SetAllocator(PYMEM_DOMAIN_OBJ,
                       &(PyMemAllocatorEx){their_objects.ctx, object_malloc, object_calloc,
                                           object_realloc, object_free});
}

void start_tracking(bool is_wanted) {
    for (; used_count > 0; used_count--) {
        tracked *entry = used[used_count - 1];
        if (entry->fate == HELD_BACK) {
            their_objects.free(their_objects.ctx, entry->block);
        }
        *entry = (tracked){0};
    }
    large_room = lf_holds_values() ? ROOM_FOR_VALUES : 0;
    is_tracking = is_wanted;
}

void stop_tracking(void) {
    is_tracking = false;
}

/* ---- What the table tells ---- */

/* One on a free list has not been overwritten, but has no owners. */
static int is_freed(PyObject *object, void *context) {
    (void)context;
    return Py_REFCNT(object) == 0 || (uintptr_t)Py_TYPE(object) == UINTPTR_MAX / 0xff * FREED_BYTE;
}

bool is_sound(void *handle) {
    PyObject *object = handle;
    if (is_freed(object, NULL)) {
        return false;
    }
    const bool is_container = PyTuple_CheckExact(object) || PyList_CheckExact(object) ||
                              PyDict_CheckExact(object) || PySlice_Check(object);
    return !is_container || Py_TYPE(object)->tp_traverse(object, is_freed, NULL) == 0;
}

size_t size_of_block(const void *start) {
    const tracked *entry = entry_for(start);
    if (entry->fate != GONE) {
        return entry->fate == LIVE ? entry->size : 0;
    }
    const lf_block *block = lf_blocks_find(start);
    return block == NULL ? PTRDIFF_MAX : block->freed ? 0 : block->size;
}

bool check_freed(lf_violation *violation) {
    for (size_t i = 0; i < used_count && lf_heap_is_guarded() && !lf_running.fills_otherwise; i++) {
        const tracked *entry = used[i];
        if (entry->fate == HELD_BACK) {
            forget_locks(entry);
        }
        if (!lf_check_guard("bytes written to a freed object", entry->block,
                            entry->fate == HELD_BACK ? entry->size : 0, FREED_BYTE, violation) ||
            !lf_check_guard("bytes written past the end of an object", entry->block + entry->size,
                            OBJECT_GUARD, GUARD_BYTE, violation)) {
            return false;
        }
    }
    return true;
}

bool has_survivors(void) {
    bool found = false;
    for (size_t i = 0; i < used_count; i++) {
        found |= used[i]->fate == LIVE;
    }
    return found;
}

/* The entry of a live object that this program made, or NULL. */
static tracked *entry_of(const PyObject *object) {
    for (size_t header = 0; header <= LARGEST_HEADER; header += 2 * sizeof(void *)) {
        tracked *entry = entry_for((const char *)object - header);
        if (entry->fate == LIVE && entry->size > header) {
            return entry;
        }
    }
    return NULL;
}

PyObject *as_operand(PyObject *object) {
    tracked *entry = entry_of(object);
    if (entry != NULL) {
        entry->is_operand = true;
    }
    return object;
}

bool is_operand(const PyObject *object) {
    const tracked *entry = entry_of(object);
    return entry != NULL && entry->is_operand;
}

/* The collector does not list a tuple or a dict that holds only plain values. */
static int leads_to_new(PyObject *object, void *levels_left) {
    int *levels = levels_left;
    if (entry_of(object) != NULL) {
        return true;
    }
    if (*levels == 0 || !(PyTuple_CheckExact(object) || PyDict_CheckExact(object))) {
        return false;
    }
    return Py_TYPE(object)->tp_traverse(object, leads_to_new, &(int){*levels - 1});
}

static int own_memory; /* a descriptor, since a word may point anywhere */

/* Nothing else may know of such a dict. */
static bool is_dict_with_new(uintptr_t word) {
    PyObject head;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is checked first */
    PyObject *const dict = (PyObject *)word;
    return word > UINT16_MAX && word % (2 * sizeof word) == 0 &&
           pread(own_memory, &head, sizeof head, (off_t)word) == sizeof head &&
           head.ob_type == &PyDict_Type && Py_REFCNT(dict) > 0 && entry_of(dict) == NULL &&
           leads_to_new(dict, &(int){2});
}

bool is_cached(void) {
    PyObject *everything = list_all_containers();
    bool found = false;
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(everything) && !found; i++) {
        PyObject *each = PyList_GET_ITEM(everything, i);
        found = entry_of(each) == NULL &&
                Py_TYPE(each)->tp_traverse(each, leads_to_new, &(int){1}) != 0;
    }
    Py_DECREF(everything);
    collect_garbage();
    own_memory = open("/proc/self/mem", O_RDONLY | O_CLOEXEC);
    found = found || any_static_word(is_dict_with_new);
    close(own_memory);
    return found;
}
