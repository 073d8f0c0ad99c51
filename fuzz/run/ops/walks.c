/* The ops that look into the items, and so walk the lists among them: searches, comparisons, text
 * and sorts. */
#include "run/model/adopt.h"
#include "run/model/edit.h"
#include "run/model/order.h"
#include "run/model/stop.h"
#include "run/ops/calls.h"
#include "run/ops/limits.h"

#include <stdio.h>

enum {
    /* Up to this depth every subject must give the model's answer. */
    EXACT_DEPTH = 100,
    /* A cycle is walked again at each level until the subject's own depth limit. */
    MAX_CYCLIC_WEIGHT = 64,
    /* A deque compares unequal items twice, and so takes twice as long with each level. */
    MAX_LINKED_DEPTH = 10
};

static lf_survey survey_operands(const lf_frame *frame) {
    const lf_operand *item = &frame->call.item;
    lf_list *other = frame->source;
    if (item->form >= LF_ITEM_LIST) {
        other = lf_model.named[item->list];
        other = item->form == LF_ITEM_LIST ? other : lf_as_list(other->ids[item->value]);
    }
    lf_survey survey = {.limit = (size_t)lf_item_limit() * 2};
    lf_survey_list(frame->list, &survey);
    if (other != NULL) {
        lf_survey_list(other, &survey);
    }
    return survey;
}

static lf_admission admit_walk(lf_frame *frame) {
    const lf_survey survey = survey_operands(frame);
    /* Text stops where a list is inside itself, but a comparison goes round and round. */
    const bool prints = lf_op_is(frame->call.op, LF_GIVES_TEXT);
    const bool endless = survey.cyclic && !prints;
    const bool deep = survey.depth > EXACT_DEPTH;
    frame->weight = survey.weight;
    frame->vague = deep || endless;
    frame->unpredictable = lf_running.calls_out; /* the items may be of any type */
    if (prints && lf_tested->max_repr_depth != 0) {
        frame->vague = survey.cyclic && deep;
        frame->refusal = survey.depth > lf_tested->max_repr_depth ? LF_TOO_DEEP : LF_OK;
    }
    /* Inside another walk, the subject counts depth and lists under way from where that one is. */
    for (const lf_frame *outer = frame->outer; outer != NULL; outer = outer->outer) {
        frame->vague |= lf_op_walks_items(outer->call.op) && (survey.depth > 1 || prints);
    }
    if (lf_tested_abilities.nature.is_linked && survey.depth > MAX_LINKED_DEPTH) {
        return LF_TOO_LARGE;
    }
    /* Ordering two deep lists walks the rest of them again at every level. */
    return survey.weight > survey.limit || (endless && survey.weight > MAX_CYCLIC_WEIGHT) ||
                   (deep && survey.weight > 2 * survey.depth + MAX_CYCLIC_WEIGHT)
               ? LF_TOO_LARGE
               : LF_ADMITTED;
}

/* Where the step's item first is, within its bounds if it has any; or -1. */
static lf_index find(const lf_frame *frame) {
    const lf_list *list = frame->list;
    lf_range range;
    lf_slice_range(frame->call.numbers, list->length, &range);
    for (lf_index i = range.start; i < range.start + range.count; i++) {
        if (lf_items_match(list->ids[i], frame->call.item_id)) {
            return i;
        }
    }
    return -1;
}

static int after_truth(lf_frame *frame, int status, const bool *truth) {
    frame->number = status == LF_OK && *truth;
    return status;
}

static lf_admission admit_remove(lf_frame *frame) {
    frame->call.new_length -= frame->call.length > 0;
    return admit_walk(frame);
}

static int call_remove(lf_frame *frame, const lf_given *given) {
    (void)frame;
    return lf_tested->remove(given->list, given->item);
}

static lf_outcome predict_remove(lf_frame *frame) {
    const lf_index index = find(frame);
    if (index < 0) {
        return (lf_outcome){.status = LF_BAD_VALUE};
    }
    lf_erase_ids(frame->list, index, 1);
    return LF_DONE;
}

LF_RECORD(remove, admit_remove, call_remove, predict_remove);

static int call_index(lf_frame *frame, const lf_given *given) {
    const lf_slice within = lf_slice_of(frame);
    return lf_tested->index(given->list, given->item, &within, &frame->number);
}

static lf_outcome predict_index(lf_frame *frame) {
    const lf_index index = find(frame);
    return (lf_outcome){.status = index < 0 ? LF_BAD_VALUE : LF_OK, .number = index};
}

LF_RECORD(index, admit_walk, call_index, predict_index);

static int call_count(lf_frame *frame, const lf_given *given) {
    return lf_tested->count(given->list, given->item, &frame->number);
}

static lf_outcome predict_count(lf_frame *frame) {
    lf_index count = 0;
    for (lf_index i = 0; i < frame->list->length; i++) {
        count += lf_items_match(frame->list->ids[i], frame->call.item_id);
    }
    return (lf_outcome){.number = count};
}

LF_RECORD(count, admit_walk, call_count, predict_count);

static int call_contains(lf_frame *frame, const lf_given *given) {
    bool found = false;
    return after_truth(frame, lf_tested->contains(given->list, given->item, &found), &found);
}

static lf_outcome predict_contains(lf_frame *frame) {
    return (lf_outcome){.number = find(frame) >= 0};
}

LF_RECORD(contains, admit_walk, call_contains, predict_contains);

static int call_compare(lf_frame *frame, const lf_given *given) {
    bool holds = false;
    return after_truth(
        frame, lf_tested->compare(given->list, given->source, frame->call.choice, &holds), &holds);
}

static lf_outcome predict_compare(lf_frame *frame) {
    const lf_answer answer =
        lf_compare_items(frame->list->id, frame->source->id, frame->call.choice);
    return (lf_outcome){.status = answer == LF_ERROR ? LF_UNORDERABLE : LF_OK,
                        .number = answer == LF_TRUE};
}

LF_RECORD(compare, admit_walk, call_compare, predict_compare);

static int call_repr(lf_frame *frame, const lf_given *given) {
    (void)frame;
    return lf_tested->repr(given->list);
}

static void verify_text(lf_frame *frame) {
    if (frame->call.status != LF_OK) {
        return;
    }
    if (frame->text == NULL) {
        lf_adapter_mistake("`repr` returned LF_OK without calling lf_give_text");
    }
    lf_violation violation;
    const char *pattern = lf_repr_pattern(frame->list, frame->weight);
    if (!lf_check_text(pattern, frame->text, frame->text_length, &violation)) {
        char actual[140];
        const lf_index from = violation.index > 30 ? violation.index - 30 : 0;
        snprintf(actual, sizeof actual, "%d, in \"%.60s\" where the model has \"%.30s\"",
                 (int)violation.actual, frame->text + from, from == 0 ? pattern : "...");
        lf_fail_with(&violation, (lf_claim){.kind = LF_CLAIM_CHARACTER},
                     (lf_found){.text = actual});
    }
}

LF_RECORD(repr, admit_walk, call_repr, lf_predict_no_change, .verify = verify_text);

static lf_admission admit_sort(lf_frame *frame) {
    const lf_admission admission = admit_walk(frame);
    const lf_index keys = frame->call.choice & LF_SORT_KEYED ? frame->call.length : 0;
    return admission == LF_ADMITTED ? lf_admit_objects(frame, keys) : admission;
}

static int call_sort(lf_frame *frame, const lf_given *given) {
    const unsigned mode = frame->call.choice;
    frame->list->sorts += lf_tested->reentrant;
    const int status =
        mode == 0 && lf_tested->sort != NULL
            ? lf_tested->sort(given->list)
            : lf_tested->sort_with(given->list, mode & LF_SORT_KEYED, mode & LF_SORT_DESCENDING);
    frame->list->sorts -= lf_tested->reentrant;
    return status;
}

static lf_outcome predict_sort(lf_frame *frame) {
    if (lf_model.notes_edits) {
        lf_note_edit(frame->list, 0, frame->list->length, frame->list->length);
    }
    const bool sorted = lf_sort_items(frame->list->ids, frame->list->length, frame->call.choice);
    return (lf_outcome){.status = sorted ? LF_OK : LF_UNORDERABLE};
}

/* A sort that failed may leave any order, and an unstable one any order of equal items. */
static void verify_order(lf_frame *frame) {
    if (frame->call.status != LF_OK) {
        lf_adopt_permutation(frame->list);
    } else if (!lf_tested->stable_sort) {
        /* Sorting what the subject left changes nothing if it is in order, and otherwise sets the
         * model to the nearest right answer for the check of contents. */
        lf_adopt_permutation(frame->list);
        predict_sort(frame);
    }
}

LF_RECORD(sort, admit_sort, call_sort, predict_sort, .verify = verify_order);
