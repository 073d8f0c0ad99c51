/* Looks at one of the subject's lists through its adapter. Each fails the run if a check does. */
#ifndef LISTFUZZ_VIEW_H
#define LISTFUZZ_VIEW_H

#include "run/model/model.h"

/* Takes a view, and checks nothing. A list that has a `walk` seems to have a buffer. */
void lf_take_view(void *handle, lf_view *view);
/* Takes one whose shape is valid. */
void lf_view_shape(const lf_list *list, lf_view *view);
/* The same, and its buffer is as large as it says. Only this one has the items of every list. */
void lf_view_buffer(lf_list *list, lf_view *view);
void lf_require_size(const lf_list *list, const lf_view *view, lf_index size);
/* All the checks of one list: its shape, buffer, length and contents. Updates `seen`. */
void lf_require_model(lf_list *list);
/* The same, but for its contents. */
void lf_require_sizes(lf_list *list);
void lf_require_invariants(const lf_list *list);
/* It may have more unless `exact`. This looks only at its count, so the list may be dead. */
void lf_require_owners(const lf_list *list, bool exact);
/* Other contents than the model's are no failure here. */
bool lf_holds_model(lf_list *list);

#endif
