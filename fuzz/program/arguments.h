/* The operands that stand for objects: what `call` passes, and what `fill` appends. Each is a core,
 * perhaps inside a container. In text: [KEYWORD=][SHAPE(]CORE[)]. */
#ifndef LISTFUZZ_ARGUMENTS_H
#define LISTFUZZ_ARGUMENTS_H

#include "program/program.h"

#include <stdio.h>

/* An operand's `form`. Saved files hold these values and the next: add at the end. */
typedef enum lf_core {
    LF_NO_ARGUMENT,
    LF_CORE_NAMED,  /* the list of that name */
    LF_CORE_RESULT, /* `it` */
    LF_CORE_WORD,   /* its value is an lf_name */
    LF_CORE_NONE,
    LF_CORE_TRUE,
    LF_CORE_FALSE,
    LF_CORE_CLASS,
    LF_CORE_ITEM, /* an element, as `append` makes them */
    /* Values that C code tends to forget. */
    LF_CORE_BIG, /* an int of more than 64 bits */
    LF_CORE_NAN,
    LF_CORE_WIDE,      /* a str with a NUL and characters of four bytes */
    LF_CORE_SURROGATE, /* a str that UTF-8 cannot hold */
    LF_CORE_LONG,      /* a str of some thousand characters */
    /* With protocols, these are subclasses of the type. */
    LF_CORE_OBJECT,
    LF_CORE_INT,
    LF_CORE_FLOAT,
    LF_CORE_STR,
    LF_CORE_BYTES,
    LF_CORE_BYTEARRAY,
    LF_CORE_TUPLE,
    LF_CORE_LIST,
    LF_CORE_DICT,
    LF_CORE_SET,
    LF_CORES
} lf_core;

typedef enum lf_shape {
    LF_BARE,
    LF_IN_TUPLE,
    LF_IN_LIST,
    LF_IN_DICT,
    LF_IN_PAIR,
    LF_IN_LIST_PAIR,
    LF_IN_TRIPLE,
    LF_IN_ENTRY,
    LF_IN_SLICE,
    LF_IN_VALUES,
    LF_IN_ITEMS,
    LF_SHAPES
} lf_shape;

/* An object has a protocol if it has the methods that cause that callback. */
#define LF_PROTOCOL(callback) (1U << (callback))
#define LF_EVERY_PROTOCOL (LF_PROTOCOL(LF_ON_ANY) - 1 - LF_PROTOCOL(LF_ON_KEY))

extern const char *const lf_core_names[LF_CORES];

static inline lf_operand lf_object_of(lf_core core, uint32_t protocols, int64_t value) {
    return (lf_operand){
        .form = (uint8_t)core, .protocols = protocols & LF_EVERY_PROTOCOL, .value = value};
}

static inline void lf_set_shape(lf_operand *operand, lf_shape shape) {
    operand->shape = (unsigned)shape % LF_MAX_SHAPES;
}

/* For an operand in any role. */
static inline bool lf_object_names_list(const lf_operand *operand, lf_role role) {
    return (role == LF_ROLE_ARGUMENT || role == LF_ROLE_OBJECT) && operand->form == LF_CORE_NAMED;
}

/* Whether it is one of the program's lists itself, and so nothing that has to be made. */
static inline bool lf_is_bare_list(const lf_operand *operand) {
    return operand->form == LF_CORE_NAMED && operand->shape == LF_BARE;
}

static inline bool lf_is_made_for_the_call(const lf_operand *argument) {
    return !lf_is_bare_list(argument) && argument->form != LF_CORE_RESULT;
}

/* For `fill`: items count up, and a word gives its characters over and over. */
static inline bool lf_gives_values(const lf_operand *object) {
    return object->shape == LF_BARE &&
           (object->form == LF_CORE_ITEM ||
            (object->form == LF_CORE_WORD && lf_name_text((lf_name)object->value)[0] != '\0'));
}

static inline bool lf_can_be_emptied(const lf_operand *argument) {
    return argument->form != LF_CORE_RESULT &&
           (argument->shape == LF_IN_LIST || argument->shape == LF_IN_LIST_PAIR ||
            argument->shape == LF_IN_DICT);
}

/* The arguments of a step that calls out follow the callable, with no gap among them. */
enum { LF_MAX_ARGUMENTS = LF_MAX_OPERANDS - 1 };
size_t lf_count_arguments(const lf_step *step);
void lf_remove_argument(lf_step *step, size_t index);
/* Whether a step that calls out has a list of the program's in any argument. */
bool lf_hands_over_a_list(const lf_step *step);
/* The place of `it` among the operands of a step that calls out, or 0. */
size_t lf_place_of_result(const lf_step *step);
/* Whether it has a number that no callable can be expected to count up to. */
bool lf_has_huge_number(const lf_step *step);

/* `role` is one whose syntax is LF_SYNTAX_OBJECT. Only an argument may be left out, have a keyword
 * or be `it`. */
bool lf_is_valid_object(const lf_operand *operand, const lf_role_info *role);
/* The operand starts all zero. */
bool lf_read_object(const char *text, const lf_role_info *role, lf_operand *operand);
void lf_print_object(FILE *out, const lf_operand *operand);

#endif
