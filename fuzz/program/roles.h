/* What the operands of a step are for, and how each is written. */
#ifndef LISTFUZZ_ROLES_H
#define LISTFUZZ_ROLES_H

#include "listfuzz.h"

typedef enum lf_role {
    LF_ROLE_END,
    LF_ROLE_LIST,   /* made empty if it is not live */
    LF_ROLE_SOURCE, /* the same */
    LF_ROLE_TARGET, /* a name that the op binds or frees */
    LF_ROLE_ITERATOR,
    LF_ROLE_INDEX,
    LF_ROLE_INDEX_OR_LAST,
    LF_ROLE_SIZE,
    LF_ROLE_TIMES,
    LF_ROLE_AMOUNT,
    LF_ROLE_DEPTH,
    LF_ROLE_BOUND,
    LF_ROLE_STRIDE,
    LF_ROLE_HINT,
    LF_ROLE_ITEM,
    LF_ROLE_ORDINAL,
    LF_ROLE_WIDTH,
    LF_ROLE_COMPARISON,
    LF_ROLE_SORT_MODE,
    LF_ROLE_DIRECTION,
    LF_ROLE_PERSISTENCE,
    LF_ROLE_CALLBACK,
    LF_ROLE_ANSWER,
    LF_ROLE_MISUSE,
    LF_ROLE_CALLABLE,
    LF_ROLE_ARGUMENT,
    LF_ROLE_OBJECT,
    LF_ROLE_OPTION,
    LF_ROLE_FORM,
    LF_ROLE_WARMTH,
    LF_ROLE_CHANCE,
    LF_ROLES
} lf_role;

typedef enum lf_syntax {
    LF_SYNTAX_LIST,
    LF_SYNTAX_NUMBER,
    LF_SYNTAX_ITEM,
    LF_SYNTAX_POSITIVE, /* a literal from 1 to `limit`; 0 if it is left out */
    LF_SYNTAX_CHOICE,   /* one of `limit` words */
    LF_SYNTAX_NAME,     /* its value is an lf_name */
    LF_SYNTAX_OBJECT    /* see arguments.h */
} lf_syntax;

/* Whether a number says how large a step is, and who then does the work. */
typedef enum lf_sizing {
    LF_NO_SIZE,
    LF_SIZE_FOR_SUBJECT, /* it is passed on, so it may be absurd */
    LF_SIZE_FOR_HARNESS  /* the harness makes that many elements or lists */
} lf_sizing;

typedef struct lf_role_info {
    const char *name;
    lf_syntax syntax;
    bool optional; /* may be left out at the end of a line: `none`, or the first word */
    lf_sizing sizing;
    int limit;
    const char *const *words;
    /* How many words there were in version 1 of the byte form, which reads a choice as a remainder.
     * Words are added at the end, and this stays. */
    int version_1_limit;
} lf_role_info;

extern const lf_role_info lf_roles[LF_ROLES];

typedef enum lf_callback {
#define CALLBACK(constant, name, answers) LF_ON_##constant,
#include "program/callbacks.def"
    LF_CALLBACKS
} lf_callback;

/* In place of an lf_answer: what the callback would say anyway. */
enum { LF_NATURAL = 0 };

const char *lf_callback_name(lf_callback callback);
/* The answer itself, or LF_NATURAL if the callback has no way to give it. */
int lf_possible_answer(lf_callback callback, int answer);

enum { LF_SORT_KEYED = 1, LF_SORT_DESCENDING = 2 };

/* Places among the words of `as`. From the last on, they go through another type's code. */
enum { LF_AS_VIEW = 1, LF_AS_SET = 6 };

/* An element in place of the list or the source, or NULL in place of an operand. */
typedef enum lf_misuse {
    LF_MISUSE_LIST,
    LF_MISUSE_SOURCE,
    LF_MISUSE_NULL_ITEM,
    LF_MISUSE_NULL_LIST,
    LF_MISUSE_NULL_SOURCE
} lf_misuse;

#endif
