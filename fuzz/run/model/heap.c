#include "run/model/heap.h"

#include "run/model/frame.h"
#include "run/model/stop.h"
#include "run/model/turns.h"

#include <errno.h>
#include <malloc.h>
#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

/* Weak, so that one build of the harness serves subjects with any sanitizer or none. Only the first
 * three tell which there is: AFL++ has stand-ins for others. */
[[gnu::weak]] void __asan_init(void);
[[gnu::weak]] void __msan_init(void);
[[gnu::weak]] void __tsan_init(void);
[[gnu::weak]] void *__asan_region_is_poisoned(const void *start, size_t size);
[[gnu::weak]] void __asan_poison_memory_region(const volatile void *start, size_t size);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void *start, size_t size);
[[gnu::weak]] int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void *,
                                                                              size_t),
                                                            void (*on_free)(const volatile void *));

/* As pointers, runs of these fill bytes fault at once. */
enum { GUARD_FILL = 0xfd, FRESH_FILL = 0xcd, FREED_FILL = 0xdd, OTHER_FILL = 1 };
enum { GUARD_BEFORE = 64, GUARD_AFTER = 256, MAX_HELD_BACK = 32 << 20 };
/* A callee may take a megabyte for every call, and use little of it. */
enum { MOST_FILLED_IN_A_CALL = 16 << 10 };
/* glibc keeps the pages of the largest program so far, unless it is told not to. */
enum { PROGRAMS_BETWEEN_TRIMS = 1024 };

static struct {
    bool guarded;
    /* Volatile, as is `in_libc`, because compilers know that malloc reads no variable of ours. */
    volatile bool in_program;
    uint64_t program;
    volatile int64_t balance;
    size_t held_back;
} heap;

static thread_local volatile bool in_libc;

bool lf_heap_intercepts(void) {
    return heap.in_program && !in_libc;
}

bool lf_heap_is_guarded(void) {
    return heap.guarded;
}

unsigned char lf_filling_of(unsigned char usual) {
    return lf_running.fills_otherwise ? OTHER_FILL : usual;
}

void lf_count_blocks(int change) {
    lf_take_turn();
    heap.balance += change;
}

/* These two see what the linker cannot redirect: strdup, and calls inside shared libraries. */
static void note_outside_malloc(const volatile void *start, size_t size) {
    (void)start;
    if (lf_heap_intercepts()) {
        lf_offer_turn();
        heap.balance++;
        lf_note_unseen_allocation(size);
    }
}

static void note_outside_free(const volatile void *start) {
    if (!in_libc) {
        lf_take_turn();
        heap.balance -= heap.in_program;
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): only drops the qualifier */
        lf_block *block = lf_blocks_find((const void *)(uintptr_t)start);
        if (block != NULL) {
            lf_blocks_remove(block);
        }
    }
}

void lf_heap_start(bool prebuilt) {
    /* TSan would take the harness's filling of a block for the subject's. */
    heap.guarded = !__tsan_init && (prebuilt || (!__asan_init && !__msan_init));
    if (__asan_init) {
        __sanitizer_install_malloc_and_free_hooks(note_outside_malloc, note_outside_free);
    }
}

static void *libc_realloc(void *start, size_t size) {
    in_libc = true;
    void *moved = start == NULL ? malloc(size) : realloc(start, size);
    in_libc = false;
    return moved;
}

static void discard(lf_block *block) {
    in_libc = true;
    free(block->start - (heap.guarded ? GUARD_BEFORE : 0));
    in_libc = false;
    lf_blocks_remove(block);
}

static lf_block *record(void *start, size_t size) {
    lf_block *block = lf_blocks_add(start, size);
    block->filled =
        lf_thread.calling_out && size > MOST_FILLED_IN_A_CALL ? MOST_FILLED_IN_A_CALL : size;
    block->guard = lf_filling_of(GUARD_FILL);
    block->program = heap.program;
    if (heap.in_program) {
        block->place = lf_options.progress->place;
    }
    return block;
}

void lf_heap_note_block(void *start, size_t size) {
    lf_take_turn();
    if (__asan_init && !heap.guarded && start != NULL && lf_heap_intercepts()) {
        record(start, size);
    }
}

static bool check_guards(const lf_block *block, lf_violation *violation) {
    return lf_check_guard("bytes written before a block", block->start - GUARD_BEFORE, GUARD_BEFORE,
                          block->guard, violation) &&
           lf_check_guard("bytes written past the end of a block", block->start + block->size,
                          GUARD_AFTER, block->guard, violation) &&
           lf_check_guard("bytes written to a freed block", block->start,
                          block->freed ? block->filled : 0, FREED_FILL, violation);
}

bool lf_heap_check_guards(lf_violation *violation) {
    size_t place = 0;
    for (lf_block *block; heap.guarded && (block = lf_blocks_next_recent(&place)) != NULL;) {
        if (block->program == heap.program && !check_guards(block, violation)) {
            return false;
        }
    }
    return true;
}

static void discard_held_back(void) {
    size_t place = 0;
    for (lf_block *block; heap.held_back > 0 && (block = lf_blocks_next_recent(&place)) != NULL;) {
        if (block->freed) {
            heap.held_back -= block->size + GUARD_AFTER;
            discard(block);
        }
    }
}

static void release(lf_block *block) {
    heap.balance--;
    if (!heap.guarded || !heap.in_program) {
        discard(block);
        return;
    }
    lf_violation violation;
    /* A buffer of values may be freed long after the damage. The check at the end finds the step.
     */
    const bool can_wait = lf_holds_values() && block->program == heap.program;
    if (!lf_check_freed_once(block->freed, &violation) ||
        (!can_wait && !check_guards(block, &violation))) {
        lf_fail(&violation, (lf_claim){0});
    }
    if (heap.held_back > MAX_HELD_BACK) {
        if (!lf_heap_check_guards(&violation)) {
            lf_fail(&violation, (lf_claim){0});
        }
        discard_held_back();
    }
    block->filled = lf_running.fills_otherwise ? 0 : block->filled;
    memset(block->start, FREED_FILL, block->filled);
    block->freed = true;
    lf_blocks_touch(block);
    heap.held_back += block->size + GUARD_AFTER;
}

void *lf_malloc(size_t size) {
    const size_t padding = heap.guarded ? GUARD_BEFORE + GUARD_AFTER : 0;
    unsigned char *start =
        lf_may_allocate(size) && size <= PTRDIFF_MAX ? libc_realloc(NULL, size + padding) : NULL;
    if (start == NULL) {
        errno = ENOMEM;
        return NULL;
    }
    const lf_block *block = record(start + (heap.guarded ? GUARD_BEFORE : 0), size);
    if (heap.guarded) {
        memset(start, block->guard, GUARD_BEFORE);
        memset(block->start, lf_filling_of(FRESH_FILL), block->filled);
        memset(block->start + size, block->guard, GUARD_AFTER);
    }
    heap.balance++;
    return block->start;
}

void *lf_calloc(size_t count, size_t size) {
    size_t total;
    if (ckd_mul(&total, count, size)) {
        total = SIZE_MAX;
    }
    void *start = lf_malloc(total);
    return start == NULL ? NULL : memset(start, 0, total);
}

void *lf_realloc(void *block, size_t size) {
    if (block == NULL) {
        return lf_malloc(size);
    }
    if (size == 0) { /* as glibc does */
        lf_free(block);
        return NULL;
    }
    lf_take_turn();
    lf_block *old = lf_blocks_find(block);
    if (heap.guarded && old != NULL) {
        /* Always moving makes every stale pointer show. */
        void *moved = lf_malloc(size);
        if (moved != NULL) {
            memcpy(moved, block, size < old->size ? size : old->size);
            release(old);
        }
        lf_offer_turn();
        return moved;
    }
    void *moved = lf_may_allocate(size) ? libc_realloc(block, size) : NULL;
    if (moved == NULL) {
        errno = ENOMEM;
    } else if (old != NULL) {
        lf_blocks_remove(old);
        record(moved, size);
    }
    lf_offer_turn();
    return moved;
}

void lf_free(void *block) {
    lf_take_turn();
    lf_block *known = lf_blocks_find(block);
    if (known != NULL) {
        release(known);
    } else if (block != NULL) {
        heap.balance -= __asan_init && heap.in_program;
        in_libc = true;
        free(block);
        in_libc = false;
    }
    lf_offer_turn();
}

bool lf_owns(const void *block) {
    if (in_libc) {
        return false;
    }
    lf_take_turn();
    return lf_blocks_find(block) != NULL;
}

size_t lf_heap_extent(const void *address, size_t used, lf_block **cache) {
    const lf_block *block = *cache = lf_blocks_around(address, *cache);
    if (block != NULL) {
        return block->freed ? 0
                            : block->size - (size_t)((const unsigned char *)address - block->start);
    }
    return lf_readable_extent(address, used);
}

size_t lf_readable_extent(const void *address, size_t used) {
    const char *poisoned = __asan_init ? __asan_region_is_poisoned(address, used) : NULL;
    return poisoned == NULL ? SIZE_MAX : (size_t)(poisoned - (const char *)address);
}

static alignas(64) unsigned char outs[LF_OUTS][2 * LF_MAX_ELEMENT_SIZE];

unsigned char *lf_heap_out(uint32_t depth) {
    return outs[depth];
}

static void fence_outs(void) {
    static size_t width;
    if (__asan_init && width != lf_running.width) {
        width = lf_running.width;
        __asan_poison_memory_region(outs, sizeof outs);
        for (size_t depth = 0; depth < LF_OUTS; depth++) {
            __asan_unpoison_memory_region(outs[depth], width);
        }
    }
}

void lf_heap_begin_program(void) {
    fence_outs();
    lf_blocks_age();
    if (++heap.program % PROGRAMS_BETWEEN_TRIMS == 0 && heap.guarded) {
        malloc_trim(0);
    }
    heap.balance = 0;
    heap.in_program = true;
}

int64_t lf_heap_balance(void) {
    return heap.balance;
}

int64_t lf_heap_end_program(void) {
    heap.in_program = false;
    discard_held_back();
    return heap.balance;
}

const lf_place *lf_heap_leak_place(void) {
    const lf_place *latest = NULL;
    size_t place = 0;
    for (lf_block *block; (block = lf_blocks_next_recent(&place)) != NULL;) {
        if (block->program == heap.program &&
            (latest == NULL || block->place.step > latest->step)) {
            latest = &block->place;
        }
    }
    return latest;
}
