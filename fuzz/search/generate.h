/* Makes random steps in a style. */
#ifndef LISTFUZZ_GENERATE_H
#define LISTFUZZ_GENERATE_H

#include "search/style.h"

/* Appends an ordinary step or a run of them, with any modifiers. */
void lf_generate_steps(lf_style *style, lf_program *program);
/* Appends a step that makes `size` items or lists, if an op that is allowed can. */
void lf_generate_bulk_step(lf_style *style, int64_t size, lf_program *program);
/* The same, for a step that gives the list that many items. */
void lf_generate_filling(lf_style *style, uint8_t list, int64_t size, lf_program *program);
lf_step lf_generate_step(lf_style *style, lf_op op);
/* A step that changes the list. */
lf_step lf_generate_disturbance(lf_style *style, uint8_t list);
/* Appends a `width` and options, if the subject takes any. */
void lf_generate_settings(lf_style *style, lf_program *program);
/* Appends a `fail`, or an `on` with its actions, that suits the step; or nothing, if none does. */
void lf_generate_modifier(lf_style *style, const lf_step *step, lf_program *program);

#endif
