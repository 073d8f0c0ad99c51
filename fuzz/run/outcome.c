#include "run/outcome.h"

#include "run/features.h"

static void add_text(lf_line *line, const char *text) {
    for (; *text != '\0'; text++) {
        line->digest = lf_mix(line->digest, (uint8_t)*text);
        line->is_cut_short |= line->length + 1 == sizeof line->text;
        line->text[line->length] = *text;
        line->length += !line->is_cut_short;
    }
    line->text[line->length] = '\0';
}

void lf_add_word(lf_line *line, const char *word) {
    add_text(line, line->length > 0 ? " " : "");
    add_text(line, word);
}

void lf_add_number(lf_line *line, int64_t number) {
    char digits[LF_DECIMAL_SIZE];
    lf_write_decimal(digits, number);
    lf_add_word(line, digits);
}

void lf_add_value(lf_line *line, lf_id element) {
    if (element == 0) {
        lf_add_word(line, "blank");
    } else {
        lf_add_number(line, lf_objects[element].value);
    }
}

void lf_add_result(lf_line *line, int status, const lf_id *item, const lf_index *number) {
    if (status == LF_OK && item != NULL) {
        lf_add_value(line, *item);
    } else if (status == LF_OK && number != NULL) {
        lf_add_number(line, *number);
    } else {
        lf_add_word(line, status == LF_OK ? "ok" : "error");
    }
}
