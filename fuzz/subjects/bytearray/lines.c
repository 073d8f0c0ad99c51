/* How scripts say what is particular to `bytearray`. */
#include "subjects/cpython/script.h"

static const lf_phrase phrases[] = {{"arguments", "$it"}, {0}};

const type_spelling tested_spelling = {"", "bytearray", phrases, .holds_values = true};
