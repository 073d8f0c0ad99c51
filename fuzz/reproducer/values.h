/* The values that templates can use. values.c is the list of them. */
#ifndef LISTFUZZ_VALUES_H
#define LISTFUZZ_VALUES_H

#include "program/trace.h"
#include "reproducer/template.h"

/* The names of iterators, then of lists, are numbered together so that a set of them is a word. */
enum { LF_NAMES = LF_ITERATOR_NAMES + LF_LIST_NAMES };
const char *lf_variable(unsigned number);

/* How far inside the list that the call leaves list `id` lies, or -1 if the call did not make it.
 */
lf_index lf_depth_in_result(const lf_call *call, lf_id id);
/* The call that made the object, or NULL: no call makes a sort's key. */
const lf_event *lf_origin_of(const lf_trace *trace, lf_id id);

void lf_set_call_values(lf_scope *scope, const lf_call *call, const lf_claim *claim);
/* $options has their names, and $variant what follows the `_` in one of them. */
void lf_set_options(lf_scope *scope, const lf_name *options);
void lf_set_trace_values(lf_scope *scope, const lf_trace *trace, const lf_claim *claim);

#endif
