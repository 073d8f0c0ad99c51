/* The callables that programs may hand their lists to. The subject lists them as it starts, and a
 * name that is not listed is never looked up. */
#ifndef LISTFUZZ_CALLABLES_H
#define LISTFUZZ_CALLABLES_H

#include "program/program.h"

enum { LF_MAX_CALLABLES = 1 << 14 };

typedef uint16_t lf_callable_id; /* a place in lf_callables; 0 is none */

typedef struct lf_keywords {
    const lf_name *each;
    uint32_t count;
} lf_keywords;

typedef struct lf_callable {
    lf_name name;
    lf_name module;         /* that a script imports for it, or 0 */
    lf_callable_id same_as; /* itself, unless this is only another name */
    lf_callable_id owner;   /* the class that its first argument is of, if it is a method */
    uint8_t least, most;    /* of arguments, as far as it says */
    bool is_class;
    bool is_tested;       /* it is the class of the program's lists */
    bool is_hidden;       /* it has no name outside programs: only its instances are to be had */
    bool is_target;       /* of this run's search */
    lf_keywords keywords; /* that it declares or mentions */
} lf_callable;

extern lf_callable lf_callables[LF_MAX_CALLABLES];
extern size_t lf_callables_end; /* one past the last */
/* For those that declare too few: the words of their modules, and the keywords of other callables.
 */
extern lf_keywords lf_guessed_keywords;
/* All that --module has named, with commas between; or NULL. */
extern const char *lf_modules;

/* Adds to those. False unless each name is a dotted path and there is room. */
bool lf_allow_modules(const char *names);
/* The option that allows the same in another command, or NULL. A shell takes it as it is. */
const char *lf_module_option(void);

/* Returns 0 if there are too many. */
lf_callable_id lf_add_callable(const lf_callable *callable);
/* The entry that has the name of a step that calls out, or 0. */
lf_callable_id lf_callable_named(const lf_step *step);
/* The same, but its other names give one result. */
lf_callable_id lf_callable_of(const lf_step *step);
/* The first step that calls out to something that is not listed, or NULL. */
const lf_step *lf_unlisted_call(const lf_program *program);

/* What failures are charged to: a callable, or else an op. Each has a number below LF_ENTRIES. */
enum { LF_ENTRIES = LF_OPS + LF_MAX_CALLABLES };

static inline unsigned lf_entry(lf_op op, lf_callable_id callable) {
    return callable != 0 ? (unsigned)LF_OPS + callable : (unsigned)op;
}

const char *lf_entry_name(unsigned entry);
const char *lf_name_of_step(const lf_step *step); /* of its callable, or else its op */

#endif
