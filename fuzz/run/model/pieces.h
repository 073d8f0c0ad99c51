/* The view of a list that is not in one piece. */
#ifndef LISTFUZZ_PIECES_H
#define LISTFUZZ_PIECES_H

#include "run/model/model.h"

/* Walks the list, whose view has a valid shape, and points that view at a copy of its items. Fails
 * the run unless the pieces are in live memory and add up to its length. */
void lf_gather_pieces(const lf_list *list, lf_view *view);
/* Where a slot of the last view really lies, in a list of one piece or of several. */
void *lf_slot_in(const lf_view *view, lf_index index);

#endif
