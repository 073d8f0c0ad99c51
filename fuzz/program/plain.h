/* The plain steps that the harness writes by itself: to make and free lists that a program only
 * implies, and to say in a simpler way what another step did. */
#ifndef LISTFUZZ_PLAIN_H
#define LISTFUZZ_PLAIN_H

#include "program/program.h"

lf_step lf_step_to_make(uint8_t list, int64_t length);
lf_step lf_step_to_free(uint8_t list);
lf_step lf_step_to_drop(uint8_t iterator);
lf_step lf_step_to_export(uint8_t iterator, uint8_t list);
lf_step lf_step_to_collect(void);
lf_step lf_step_to_join(void);
lf_step lf_step_to_clear(uint8_t list);
lf_step lf_step_to_resize(uint8_t list, int64_t length);
lf_step lf_step_to_append(uint8_t list, lf_operand item);
/* Appends `count` fresh elements, which any subject can. */
lf_step lf_step_to_lengthen(uint8_t list, int64_t count);
lf_step lf_step_to_feed(uint8_t list, int64_t count);
/* `bounds` are the start, stop and step. */
lf_step lf_step_to_assign(uint8_t list, uint8_t source, const lf_operand *bounds);
lf_step lf_step_to_pop(uint8_t list, lf_operand index);
lf_step lf_step_to_search(uint8_t list, lf_operand item);
lf_step lf_step_to_repeat(uint8_t target, uint8_t list, int64_t times);
lf_step lf_step_to_slice(uint8_t target, uint8_t list, const lf_operand *bounds);
lf_step lf_step_to_fill(uint8_t list, int64_t count, lf_operand object);
/* These two have no arguments yet. */
lf_step lf_step_to_call(lf_name callable);
lf_step lf_step_to_keep_result(lf_name callable);
lf_step lf_step_to_use_result(void);
lf_step lf_step_to_empty_arguments(void);
/* One that does nothing in the place of `step`, but uses up its modifiers and makes its list. */
lf_step lf_idle_step(const lf_step *step);
/* An action that does nothing, and that a thread leaves out. */
lf_step lf_step_for_no_thread(void);

#endif
