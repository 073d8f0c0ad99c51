/* How scripts say what is particular to `bytearray`. */
#include "subjects/cpython/script.h"

static const lf_phrase phrases[] = {
    {"arguments", "$it"},
    {"claim_blank", "start = ctypes.addressof((ctypes.c_char * 0).from_buffer($claimed_list))\n"
                    "$check{ctypes.string_at(start + len($claimed_list), 1) == bytes(1)}"},
    {0},
};

const type_spelling tested_spelling = {"", "bytearray", phrases, .holds_values = true};
