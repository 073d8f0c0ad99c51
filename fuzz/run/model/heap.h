/* The allocator behind lf_malloc. It counts blocks, and where no sanitizer watches the subject it
 * puts guard bytes around them and holds freed ones back until the program ends. */
#ifndef LISTFUZZ_HEAP_H
#define LISTFUZZ_HEAP_H

#include "run/model/blocks.h"

void lf_heap_start(bool prebuilt);
/* Whether no sanitizer watches the subject. */
bool lf_heap_is_guarded(void);
/* For a guard or a new block. In a run that `fills_otherwise`, freed blocks are left as they are.
 */
unsigned char lf_filling_of(unsigned char usual);
void lf_heap_begin_program(void);
/* Both return how many more blocks are live than when the program began. */
int64_t lf_heap_balance(void);
int64_t lf_heap_end_program(void);
/* Where the last program allocated a block that is still live, or NULL. */
const lf_place *lf_heap_leak_place(void);

/* Whether a plain malloc made now is the subject's. */
bool lf_heap_intercepts(void);
/* The bytes from `address` to the end of its block: 0 if that is freed, SIZE_MAX if it is not
 * known. `cache` starts as NULL. Outside our blocks, ASan is asked about the first `used` bytes. */
size_t lf_heap_extent(const void *address, size_t used, lf_block **cache);
/* The same, but only ASan is asked. */
size_t lf_readable_extent(const void *address, size_t used);
/* Tells lf_heap_extent of a block from another allocator, where ASan will tell of its end. */
void lf_heap_note_block(void *start, size_t size);
bool lf_heap_check_guards(lf_violation *violation);
constexpr size_t LF_OUTS = 8;
/* Room for the item that a call returns, for each depth below LF_OUTS. ASan reports a write past
 * the element size. */
unsigned char *lf_heap_out(uint32_t depth);

#endif
