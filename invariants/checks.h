/* The named checks, as functions of plain data. Each returns whether it holds, and fills in the
 * violation only when it does not. */
#ifndef LISTFUZZ_CHECKS_H
#define LISTFUZZ_CHECKS_H

#include <stddef.h>
#include <stdint.h>

typedef enum lf_check {
    LF_CHECK_SIZE_BOUNDS,
    LF_CHECK_NULL_BUFFER,
    LF_CHECK_LENGTH,
    LF_CHECK_BUFFER_SIZE,
    LF_CHECK_ZEROED_SLOTS,
    LF_CHECK_CONTENTS,
    LF_CHECK_SORT_ORDER,
    LF_CHECK_FAILURE_CONTRACT,
    LF_CHECK_RESULT,
    LF_CHECK_NO_MEMORY,
    LF_CHECK_CAPACITY_RULE,
    LF_CHECK_CAPACITY_BOUND,
    LF_CHECK_OWNER_COUNT,
    LF_CHECK_LIVE_SLOTS,
    LF_CHECK_DEAD_ELEMENT,
    LF_CHECK_HEAP_GUARD,
    LF_CHECK_LEAK,
    LF_CHECK_STRAY_BYTES,
    LF_CHECK_STALE_EXPORT,
    LF_CHECK_ATOMICITY,
    LF_CHECK_DEADLOCK,
    LF_CHECK_INVARIANT, /* of the adapter's own, whose name is the violation's quantity */
    LF_CHECK_COUNT
} lf_check;

/* Reads as: expected `quantity relation expected`, but it was `actual`. */
typedef struct lf_violation {
    lf_check check;
    const char *quantity;
    const char *relation; /* a C operator */
    int64_t expected;
    int64_t actual;
    ptrdiff_t index; /* the slot or byte at fault, or -1 */
} lf_violation;

/* Names are stable: signatures and known findings depend on them. */
const char *lf_check_name(lf_check check);

/* Fills in a violation with no index, and returns false. */
bool lf_violate(lf_violation *violation, lf_check check, const char *quantity, const char *relation,
                int64_t expected, int64_t actual);

/* ---- shape.c ---- */
bool lf_check_shape(ptrdiff_t size, const void *items, ptrdiff_t allocated, bool sorting,
                    lf_violation *violation);
bool lf_check_length(ptrdiff_t length, ptrdiff_t size, lf_violation *violation);
/* `bytes` is what the buffer's block really holds from ob_item on: 0 once it is freed. */
bool lf_check_buffer_size(ptrdiff_t allocated, size_t stride, size_t bytes,
                          lf_violation *violation);

/* ---- contents.c ---- */
typedef struct lf_slots {
    const unsigned char *bytes;
    size_t stride; /* from one slot to the next */
    size_t width;  /* the bytes of a slot that matter */
    ptrdiff_t count;
} lf_slots;

bool lf_check_zeroed(const lf_slots *slots, ptrdiff_t from, lf_violation *violation);
bool lf_slot_differs(const unsigned char *left, const unsigned char *right, size_t width);
/* Slot i must hold the bytes at `images + ids[i] * width`. A wrong slot is reported with the
 * expected id, and 0 as the actual one. */
bool lf_check_contents(const lf_slots *slots, const uint32_t *ids, const unsigned char *images,
                       lf_violation *violation);
/* `tally` has an entry for every id, all zero, and is left so when the check holds. */
bool lf_check_permutation(const uint32_t *before, const uint32_t *after, ptrdiff_t count,
                          uint32_t *tally, lf_violation *violation);
/* Each '?' in the pattern stands for the text of one item. */
bool lf_check_text(const char *pattern, const char *text, size_t length, lf_violation *violation);
bool lf_check_result(const char *quantity, int64_t expected, int64_t actual,
                     lf_violation *violation);

/* ---- capacity.c ---- */
bool lf_check_capacity_rule(ptrdiff_t allocated, ptrdiff_t by_rule, lf_violation *violation);
/* A capacity that has grown stays in proportion to the slots that were asked for. */
bool lf_check_growth_is_bounded(ptrdiff_t before, ptrdiff_t after, ptrdiff_t wanted,
                                lf_violation *violation);
/* When one append grows a large buffer, it does so by a fraction of its size. */
bool lf_check_growth_is_amortised(ptrdiff_t before, ptrdiff_t after, lf_violation *violation);
bool lf_check_reserved(ptrdiff_t allocated, ptrdiff_t reserved, lf_violation *violation);

/* ---- ownership.c ---- */
/* Inside a callback a list may hold references out of sight, so the count is not `exact`. */
bool lf_check_owner_count(uint32_t count, uint32_t owners, bool exact, lf_violation *violation);
bool lf_check_live_slot(ptrdiff_t index, bool alive, lf_violation *violation);
/* `use` names what must not happen, such as "callbacks on a dead element". */
bool lf_check_element_is_alive(const char *use, bool alive, lf_violation *violation);

/* ---- memory.c ---- */
bool lf_check_no_memory(bool reported, bool an_allocation_failed, lf_violation *violation);
/* Bytes outside a block, or inside a freed one, still hold the `fill` that they were given. */
bool lf_check_guard(const char *where, const unsigned char *bytes, size_t count, unsigned char fill,
                    lf_violation *violation);
bool lf_check_freed_once(bool already_freed, lf_violation *violation);
bool lf_check_no_strays(bool varies_with_filling, lf_violation *violation);
bool lf_check_export(bool is_current, lf_violation *violation);
/* Each export owns its list, so there can be no more than it has owners to spare. */
bool lf_check_export_count(ptrdiff_t count, ptrdiff_t known, ptrdiff_t spare_owners,
                           lf_violation *violation);
bool lf_check_leak(int64_t blocks_left, lf_violation *violation);

#endif
