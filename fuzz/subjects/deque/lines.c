/* How scripts say what is particular to `collections.deque`. */
#include "subjects/cpython/script.h"

static const lf_phrase phrases[] = {
    {"arguments", "$it$!variant=None{, $variant}"},
    {"sample", "$type(range(2))"},
    {0},
};

const type_spelling tested_spelling = {"collections", "deque", phrases};
