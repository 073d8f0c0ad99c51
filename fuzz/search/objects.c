#include "search/objects.h"

#include <string.h>

/* Each set of protocols costs the subject a class, so there are few enough to keep them all. */
enum { MIXTURES = 12, WORDS = 13 };

static lf_name words[WORDS];

/* None is the number of an open descriptor, or an address. */
static int64_t a_value(lf_random *random) {
    static const int8_t values[] = {0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, -1, 100};
    return LF_PICK(random, values);
}

/* C code tries protocols in some order, so an object that has them all never gets past the first.
 */
static uint32_t some_protocols(lf_random *random) {
    switch (lf_below(random, 8)) {
    case 0:
    case 1:
        return LF_EVERY_PROTOCOL;
    case 2:
    case 3: {
        lf_random fixed = {lf_below(random, MIXTURES)};
        return lf_random_bits(&fixed);
    }
    case 4:
        return lf_one_in(random, 2) ? LF_PROTOCOL(LF_ON_HASH) | LF_PROTOCOL(LF_ON_EQUAL)
                                    : LF_PROTOCOL(LF_ON_LENGTH) | LF_PROTOCOL(LF_ON_SUBSCRIPT);
    default:
        return LF_PROTOCOL(lf_below(random, LF_ON_ANY));
    }
}

static lf_core a_builtin_type(lf_random *random) {
    static const uint8_t types[] = {LF_CORE_INT,   LF_CORE_INT,   LF_CORE_FLOAT,     LF_CORE_STR,
                                    LF_CORE_STR,   LF_CORE_BYTES, LF_CORE_BYTEARRAY, LF_CORE_TUPLE,
                                    LF_CORE_TUPLE, LF_CORE_LIST,  LF_CORE_DICT,      LF_CORE_DICT,
                                    LF_CORE_SET};
    return LF_PICK(random, types);
}

static lf_operand with_protocols(lf_random *random) {
    const lf_core core = lf_one_in(random, 2) ? LF_CORE_OBJECT : a_builtin_type(random);
    const uint32_t protocols = some_protocols(random);
    return lf_object_of(core, protocols, a_value(random));
}

static lf_operand without_protocols(lf_random *random) {
    const lf_core core = lf_one_in(random, 5) ? LF_CORE_OBJECT : a_builtin_type(random);
    return lf_object_of(core, 0, a_value(random));
}

static lf_operand a_function(lf_random *random) {
    return lf_object_of(LF_CORE_OBJECT, LF_PROTOCOL(LF_ON_CALL), a_value(random));
}

void lf_start_objects(void) {
    static const char *const texts[] = {"",  "a", "ab", ",",  "%s",  "{}",   "i",
                                        "d", "B", "3i", "<h", "big", "utf-8"};
    static_assert(sizeof texts / sizeof *texts == WORDS, "each has a place");
    for (size_t i = 0; i < WORDS; i++) {
        words[i] = lf_intern(texts[i], strlen(texts[i]), LF_WORD);
    }
}

static lf_operand a_word(lf_random *random) {
    return lf_object_of(LF_CORE_WORD, 0, LF_PICK(random, words));
}

/* Or an int that is too large to be one that the interpreter shares. */
static lf_operand an_odd_value(lf_random *random) {
    const lf_core core = LF_CORE_BIG + lf_below(random, LF_CORE_OBJECT - LF_CORE_BIG + 2);
    return core < LF_CORE_OBJECT ? lf_object_of(core, 0, 0) : lf_object_of(LF_CORE_INT, 0, 30000);
}

static lf_operand a_constant(lf_random *random) {
    static const uint8_t cores[] = {LF_CORE_NONE, LF_CORE_NONE,  LF_CORE_TRUE,
                                    LF_CORE_TRUE, LF_CORE_FALSE, LF_CORE_CLASS};
    return lf_object_of(LF_PICK(random, cores), 0, 0);
}

static lf_operand sometimes_wrapped(lf_random *random, uint32_t odds, lf_operand core) {
    lf_set_shape(&core, lf_one_in(random, odds) ? 1 + lf_below(random, LF_SHAPES - 1) : LF_BARE);
    return core;
}

lf_operand lf_generate_item(lf_random *random) {
    const uint32_t draw = lf_below(random, 64);
    /* A list that holds itself sends many a callee down to its limit on recursion, which is slow.
     */
    const lf_operand list = {.form = LF_CORE_NAMED, .list = !lf_one_in(random, 4)};
    return sometimes_wrapped(random, 3,
                             draw < 42   ? with_protocols(random)
                             : draw < 52 ? without_protocols(random)
                             : draw < 57 ? an_odd_value(random)
                             : draw < 60 ? lf_object_of(LF_CORE_ITEM, 0, 0)
                             : draw < 62 ? list
                             : draw < 63 ? a_word(random)
                                         : a_constant(random));
}

int64_t lf_generate_count(lf_random *random) {
    static const uint8_t counts[] = {1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 6, 8, 12};
    return lf_one_in(random, 32) ? lf_below(random, 601U >> lf_below(random, 10))
                                 : LF_PICK(random, counts);
}

/* A word, or items that count up through small numbers, white space, digits or letters. */
lf_operand lf_generate_value(lf_random *random) {
    static const uint8_t values[] = {0, 0, 0, 1, 8, 47, 95, 96};
    const lf_operand word = a_word(random);
    return lf_gives_values(&word) && lf_one_in(random, 3)
               ? word
               : lf_object_of(LF_CORE_ITEM, 0, LF_PICK(random, values));
}

lf_operand lf_generate_handed_list(lf_random *random) {
    return sometimes_wrapped(random, 6, (lf_operand){.form = LF_CORE_NAMED});
}

lf_operand lf_generate_argument(lf_random *random) {
    switch (lf_below(random, 16)) {
    case 0:
    case 1:
    case 2:
        return lf_object_of(LF_CORE_INT, 0, a_value(random));
    case 3:
    case 4:
        return a_word(random);
    case 5:
    case 6:
        return a_function(random);
    case 7: /* a big int is left to lf_generate_huge_number */
        return lf_one_in(random, 4)
                   ? lf_object_of(LF_CORE_NAN + lf_below(random, LF_CORE_OBJECT - LF_CORE_NAN), 0,
                                  0)
                   : a_constant(random);
    case 8:
    case 9:
        return sometimes_wrapped(random, 8, without_protocols(random));
    case 10:
    case 11: {
        lf_operand list = lf_generate_handed_list(random);
        list.list = !lf_one_in(random, 4);
        return list;
    }
    default:
        return sometimes_wrapped(random, 5, with_protocols(random));
    }
}

lf_operand lf_generate_option(lf_random *random) {
    const uint32_t draw = lf_below(random, 8);
    return draw < 3   ? a_function(random)
           : draw < 4 ? a_constant(random)
                      : lf_generate_argument(random);
}

lf_operand lf_generate_instance(lf_random *random, lf_core core) {
    if (core == LF_CORE_NAMED) {
        return (lf_operand){.form = LF_CORE_NAMED};
    }
    if (core == LF_CORE_STR && lf_one_in(random, 2)) {
        return a_word(random);
    }
    const uint32_t protocols = lf_one_in(random, 4) ? some_protocols(random) : 0;
    return lf_object_of(core, protocols, a_value(random));
}

lf_operand lf_generate_huge_number(lf_random *random) {
    static const int64_t numbers[] = {INT64_MAX,         INT64_MAX, INT64_MIN, INT64_MAX / 2 + 1,
                                      INT64_MAX / 8 + 1, INT32_MAX, INT32_MIN};
    const int64_t number = LF_PICK(random, numbers);
    if (lf_one_in(random, 8)) {
        return lf_object_of(LF_CORE_BIG, 0, 0);
    }
    return lf_one_in(random, 4) ? lf_object_of(LF_CORE_OBJECT, LF_EVERY_PROTOCOL, INT64_MAX)
                                : lf_object_of(LF_CORE_INT, 0, number);
}

void lf_vary_object(lf_random *random, lf_operand *object) {
    const uint32_t draw = object->form >= LF_CORE_OBJECT ? lf_below(random, 4) : 0;
    if (draw == 0) {
        *object = sometimes_wrapped(random, 2, *object);
    } else if (draw == 1) {
        object->protocols = some_protocols(random) & LF_EVERY_PROTOCOL;
    } else if (draw == 2) {
        object->form = (uint8_t)a_builtin_type(random);
    } else {
        object->value = a_value(random);
    }
}
