/* What came of two threads, as a line such as "ok 7 | error | a 0 1 | c 2": what each call of each
 * thread gave, and then each list. An element stands for its value. */
#ifndef LISTFUZZ_OUTCOME_H
#define LISTFUZZ_OUTCOME_H

#include "run/model/model.h"

/* Starts all zero. */
typedef struct lf_line {
    uint64_t digest; /* of all of it, even if the text is cut short */
    size_t length;
    bool is_cut_short;
    char text[2048];
} lf_line;

static inline void lf_clear_line(lf_line *line) {
    line->digest = line->length = 0;
    line->is_cut_short = false;
    line->text[0] = '\0';
}

/* Each goes after a space, but for the first. */
void lf_add_word(lf_line *line, const char *word);
void lf_add_number(lf_line *line, int64_t number);
void lf_add_value(lf_line *line, lf_id element);
/* `item` and `number` are NULL unless the call gives one. */
void lf_add_result(lf_line *line, int status, const lf_id *item, const lf_index *number);

#endif
