#include "run/model/blocks.h"

#include "run/model/stop.h"

enum { BUCKET_BITS = 14, MAX_BLOCKS = 1 << 22 };

static lf_block *buckets[1 << BUCKET_BITS];
static lf_block pool[MAX_BLOCKS];
static size_t pool_used;
static lf_block *recent[MAX_BLOCKS];
static size_t recent_count;
static size_t in_table;
static lf_block *unused;
static const void *outsider; /* the last address that was looked for and is in no block */

/* Blocks that are neighbours get buckets that are, and so share cache lines. */
static lf_block **bucket_of(const void *start) {
    const uintptr_t place = (uintptr_t)start / 32;
    return &buckets[(place + (place >> BUCKET_BITS)) % (1 << BUCKET_BITS)];
}

static bool holds(const lf_block *block, const void *address) {
    return block->start != NULL && (uintptr_t)address - (uintptr_t)block->start <= block->size;
}

lf_block *lf_blocks_add(void *start, size_t size) {
    lf_block *block = unused;
    if (block != NULL) {
        unused = block->next;
    } else if (pool_used < MAX_BLOCKS) {
        block = &pool[pool_used++];
    } else {
        lf_stop_hog();
    }
    lf_block **bucket = bucket_of(start);
    *block =
        (lf_block){.start = start, .size = size, .is_recent = block->is_recent, .next = *bucket};
    *bucket = block;
    in_table++;
    outsider = holds(block, outsider) ? NULL : outsider;
    lf_blocks_touch(block);
    return block;
}

void lf_blocks_remove(lf_block *block) {
    lf_block **link = bucket_of(block->start);
    while (*link != block) {
        link = &(*link)->next;
    }
    *link = block->next;
    block->start = NULL;
    block->next = unused;
    unused = block;
    /* So that one large program does not slow the searches of all later ones. */
    if (--in_table == 0) {
        pool_used = 0;
        unused = NULL;
    }
}

lf_block *lf_blocks_find(const void *start) {
    lf_block *block = *bucket_of(start);
    while (block != NULL && block->start != start) {
        block = block->next;
    }
    return block;
}

lf_block *lf_blocks_around(const void *address, lf_block *guess) {
    /* With no redzones, as under MSan, the end of a stale guess may be the start of another block.
     */
    if (guess != NULL && holds(guess, address) && address != guess->start + guess->size) {
        return guess;
    }
    if (address == outsider) {
        return NULL;
    }
    lf_block *block = lf_blocks_find(address);
    for (size_t i = recent_count; block == NULL && i-- > 0;) {
        block = holds(recent[i], address) ? recent[i] : NULL;
    }
    for (size_t i = 0; block == NULL && i < pool_used; i++) {
        block = holds(&pool[i], address) ? &pool[i] : NULL;
    }
    outsider = block == NULL ? address : outsider;
    return block;
}

void lf_blocks_touch(lf_block *block) {
    if (!block->is_recent) {
        block->is_recent = true;
        recent[recent_count++] = block;
    }
}

void lf_blocks_age(void) {
    while (recent_count > 0) {
        recent[--recent_count]->is_recent = false;
    }
}

lf_block *lf_blocks_next_recent(size_t *place) {
    while (*place < recent_count && recent[*place]->start == NULL) {
        ++*place;
    }
    return *place < recent_count ? recent[(*place)++] : NULL;
}
