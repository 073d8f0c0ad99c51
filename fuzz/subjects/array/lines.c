/* How scripts say what is particular to `array.array`. */
#include "subjects/cpython/script.h"

static const lf_phrase phrases[] = {
    {"arguments", "\"$variant\", $it"},
    {"holds_text", "$?variant=u|variant=w{true}"},
    {"view_of", "$construct{bytes(memoryview($it))}"}, /* a memoryview cannot read every code */
    {"copy", "$list[:]"},
    {"assignable", "$construct{$it}"},
    {0},
};

const type_spelling tested_spelling = {"array", "array", phrases, .holds_values = true,
                                       .lines = {[LF_OP_CLEAR] = "del $list[:]"}};
