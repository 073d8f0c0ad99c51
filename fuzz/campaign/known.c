#include "campaign/known.h"

#include "campaign/signature.h"

#include <string.h>
#include <strings.h>

lf_words lf_record_of(const lf_failure *failure) {
    return lf_say("%s in %s", lf_way_of(failure).text, lf_where(failure));
}

/* Whether the words go on with " in OP" after their first. */
static bool names_place(const char *words, const lf_failure *failure) {
    const lf_words wanted = lf_say(" in %s", lf_where(failure));
    const size_t length = strlen(wanted.text);
    const char *in = strchr(words, ' ');
    if (in == NULL || strncasecmp(in, wanted.text, length) != 0) {
        return false;
    }
    const char *rest = in + length;
    return lf_name_in(rest + (rest[0] == '.')).text[0] == '\0';
}

static bool has_later_step(const lf_program *program, size_t step, bool of_the_same_op) {
    bool found = false;
    for (size_t i = step + 1; i < program->count; i++) {
        found |= lf_is_outermost(&program->steps[i]) &&
                 (!of_the_same_op || program->steps[i].op == program->steps[step].op);
    }
    return found;
}

/* Another build may show the recorded way of failing as another way with the same harm. */
static bool is_another_face(const char *recorded, const lf_failure *failure) {
    const lf_words way = lf_way_of(failure);
    lf_failure plain = *failure;
    if (!lf_is_grave(recorded, failure)) {
        plain.place.refusal = LF_OK; /* with which every way has one harm */
    }
    return strcmp(lf_harm_of_way(recorded, &plain).text, lf_harm_of_way(way.text, &plain).text) ==
               0 &&
           lf_may_excuse(recorded, failure, failure);
}

bool lf_stands_for(const lf_program *program, const char *record, const char *remark,
                   const lf_failure *failure) {
    const lf_place *place = &failure->place;
    const size_t step = lf_failing_step(failure, program);
    if (record[0] != '\0') {
        return names_place(record, failure) && !has_later_step(program, step, true) &&
               is_another_face(lf_name_in(record).text, failure);
    }
    /* With no record, it stands for a failure in its last step or at its end. To make that step's
     * list is only set-up, unless the file is headed by just such a finding. */
    const bool is_set_up =
        step < program->count && place->implied && lf_op_is(place->op, LF_MAKES_LIST);
    return !has_later_step(program, step, false) && (!is_set_up || names_place(remark, failure));
}
