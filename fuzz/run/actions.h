/* What a step that runs inside a callback may do, and what it means to the steps that are open. */
#ifndef LISTFUZZ_ACTIONS_H
#define LISTFUZZ_ACTIONS_H

#include "run/model/frame.h"

/* A caller keeps its arguments alive, so an action may not free or rebind the names that an open
 * step uses. Nor may it move an iterator that one is reading. */
bool lf_takes_a_name_in_use(const lf_frame *action);
/* An open step may be about to bind the name, or have just freed it. */
bool lf_is_being_rebound(uint8_t name);

/* A hash of the items and the buffer of an action's list. */
uint64_t lf_digest_of_list(const lf_frame *action);
/* After an action, whose list had that digest before: marks the open steps that it may bear on. */
void lf_disturb_open_steps(const lf_frame *action, uint64_t digest);

#endif
