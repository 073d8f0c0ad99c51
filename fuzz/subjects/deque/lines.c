/* How scripts say what is particular to `collections.deque`. */
#include "subjects/cpython/script.h"

static const lf_phrase phrases[] = {
    {"arguments", "$it$!variant=None{, $variant}"},
    {"sample", "$type(range(2))"},
    {"claim_length", "held = [each for each in gc.get_referents($claimed_list) if each is not "
                     "type($claimed_list)]\n"
                     "$check{len($claimed_list) == len(held)}"},
    {0},
};

const type_spelling tested_spelling = {"collections", "deque", phrases};
