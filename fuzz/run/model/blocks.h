/* The table of the blocks that the subject has from the harness's allocator. */
#ifndef LISTFUZZ_BLOCKS_H
#define LISTFUZZ_BLOCKS_H

#include "run/model/progress.h"

typedef struct lf_block {
    unsigned char *start; /* NULL in an unused entry */
    size_t size;
    size_t filled;    /* how much of it is overwritten when it is new, and when it is freed */
    uint64_t program; /* the serial number of the run that allocated it */
    lf_place place;
    bool freed; /* but kept, to notice later writes */
    bool is_recent;
    unsigned char guard; /* what the bytes around it hold */
    struct lf_block *next;
} lf_block;

lf_block *lf_blocks_add(void *start, size_t size);
void lf_blocks_remove(lf_block *block);
lf_block *lf_blocks_find(const void *start);
/* The block that holds `address`, or ends there. `guess` may be NULL or out of date. */
lf_block *lf_blocks_around(const void *address, lf_block *guess);

/* The recent blocks are those that were added or touched since lf_blocks_age, which keeps what a
 * subject holds on to from slowing every later program. */
void lf_blocks_touch(lf_block *block);
void lf_blocks_age(void);
/* `place` starts at 0. Returns NULL after the last. A block may be removed on the way. */
lf_block *lf_blocks_next_recent(size_t *place);

#endif
