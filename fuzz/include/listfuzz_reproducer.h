/* What a reproducer for an adapter needs from the library, in place of the fuzzer: the elements and
 * the allocator that the adapter's hooks talk to. `emit` writes the calls; an adapter needs none.
 */
#ifndef LISTFUZZ_REPRODUCER_H
#define LISTFUZZ_REPRODUCER_H

#ifndef LISTFUZZ_H
#include "listfuzz.h"
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Starts the subject, or starts afresh. From here on, a hook that sees a dead element or a damaged
 * block says so and aborts. */
void lf_begin(size_t element_size);
void lf_choose_option(const char *name);
/* Checks the guard bytes and the dead elements. Returns how many blocks are still allocated. */
int64_t lf_end(void);
/* Counts allocations from now, and fails that one, or all from it onward. 0 fails none. */
void lf_fail_allocation(uint32_t ordinal, bool onward);

/* Runs the action when the subject makes that callback for the `ordinal`-th time since the last
 * arming. The action returns an lf_answer, or LF_AS_USUAL. Up to four can be armed at once. */
enum { LF_AS_USUAL };
void lf_arm_callback(const char *callback, uint32_t ordinal, int (*action)(void));
void lf_pass_index_objects(void); /* makes lf_wants_index_objects true */
void lf_disarm(void);             /* undoes both */
/* Aborts if a callback finds the list out of shape. NULL ends that. */
void lf_check_in_callbacks(void *list, bool is_being_sorted);

/* For a race. Each of two threads calls lf_enter_thread first and lf_leave_thread last. In between
 * they take turns, and each gives way at some of its first `chances`, which `attempt` picks. */
void lf_shuffle_turns(uint32_t attempt, uint32_t chances);
void lf_enter_thread(unsigned number); /* 1 or 2 */
void lf_leave_thread(void);
/* An outcome is what each call of theirs gave, and then what each list holds. `item` and `number`
 * may be NULL, and so may `list`. The outcomes that are allowed end with NULL. */
void lf_tell_result(int status, const void *item, const lf_index *number);
void lf_tell_list(const char *name, void *list);
void lf_assert_outcome(const char *const *allowed);
void lf_assert_no_owners(void); /* of any element */

/* Elements and lists get ids from 1 up, in order, so they match those in a finding's report. */
const void *lf_element(lf_kind kind, int64_t value);
void lf_track(void *list);
void *lf_tracked(lf_id list);
const void *lf_blank(void);
void *lf_out(void); /* room for exactly one slot */
/* Takes a reference to what a slot holds, and returns a lasting image of the slot. */
const void *lf_hold(const void *slot);
void lf_release(const void *element);
/* For after a call that stores the element, which the subject's `ownership` may let it keep. */
void lf_release_unless_taken(const void *element, int status);

/* One batch of fresh elements at a time serves the next four, and lf_on_next. */
void lf_make_counting(lf_index count, lf_index first_value);
void lf_make_stepping(lf_index count, lf_index step); /* the values i * step % 509 */
int lf_append_batch(void *list);
int lf_insert_batch(void *list, lf_index index);
int lf_call_own_op(const char *name, void *list, lf_operands operands);
void lf_fill_from_batch(void *list, lf_index first_slot);
void lf_hint_batch(lf_index hint); /* for lf_on_hint */
void lf_release_batch(void);       /* those that the list did not take */

lf_view lf_view_of(void *list);
const void *lf_slot(void *list, lf_index index);
bool lf_is_object(const void *slot, lf_id id);
bool lf_is_any_object(const void *slot);
bool lf_is_live_object(const void *slot);
int64_t lf_owners(lf_id id);
/* Aborts unless the list's block has room for its capacity. */
void lf_assert_buffer(void *list);
/* The same, and unless it has the pieces that it should and the adapter's invariants hold. */
void lf_assert_sound(void *list);
/* Of the last text given to lf_give_text; 0 past its end. */
int lf_character(size_t index);

#ifdef __cplusplus
}
#endif

#endif
