/* The words by which failures are told apart. */
#ifndef LISTFUZZ_SIGNATURE_H
#define LISTFUZZ_SIGNATURE_H

#include "campaign/crash.h"
#include "campaign/failure.h"

/* The failure's name, with the manner of a failed check: "result-refused". */
lf_words lf_way_of(const lf_failure *failure);
/* The callable that it is charged to, or else its op. */
const char *lf_where(const lf_failure *failure);
/* A leak is charged to the step that allocated. But a shrunk program ends with the one that lost
 * the block, which this gives. For any other failure it gives the op that failed. */
lf_op lf_op_at_fault(const lf_failure *failure, const lf_program *program);
/* The ways that one defect commonly takes by turns come down to one harm. `way` is that of the
 * failure, or one that the same program took at another time. */
lf_words lf_harm_of_way(const char *way, const lf_failure *failure);
/* The same for the failure itself. A list out of shape before a crash is the harm. */
lf_words lf_harm_of(const lf_failure *failure);
/* Whether it went on with arguments that it should have turned down. */
bool lf_misses_a_refusal(const lf_failure *failure);
/* A number for the refusal that it missed, or 0. */
unsigned lf_kind_of_refusal(const lf_failure *failure);
/* Whether it is a bad read, write or free. */
bool lf_is_bad_access(const char *way);

/* Whether a failure in that way shows that memory was, or is about to be, misused. */
bool lf_is_grave(const char *way, const lf_failure *failure);
/* Whether a failure in that way may stand for the other. Something mild never excuses something
 * grave. */
bool lf_may_excuse(const char *way, const lf_failure *failure, const lf_failure *other);

/* All that can be told of a failure without shrinking it, as a hash. */
uint64_t lf_symptom_of(const lf_failure *failure);
/* Whether shrinking may go from one to the other. */
bool lf_fails_alike(const lf_failure *before, const lf_failure *after);

/* Fit to be a file name. `program` is a shrunk one, so all its modifiers are needed; or NULL, for a
 * failure that did not reproduce. */
lf_words lf_signature(const lf_failure *failure, const lf_program *program, const lf_site *site);
lf_words lf_headline(const lf_failure *failure, const lf_program *program);
/* The ops of the last two threads that began before it failed, such as "append-and-get". */
lf_words lf_racers_of(const lf_failure *failure, const lf_program *program);

#endif
