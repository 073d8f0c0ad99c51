#include "run/model/order.h"

#include <inttypes.h>
#include <string.h>

static lf_answer compare_numbers(int64_t left, int64_t right, lf_comparison comparison) {
    const bool holds[] = {[LF_EQ] = left == right,  [LF_NE] = left != right,
                          [LF_LT] = (left < right), [LF_LE] = left <= right,
                          [LF_GT] = (left > right), [LF_GE] = left >= right};
    return holds[comparison] ? LF_TRUE : LF_FALSE;
}

lf_answer lf_compare_elements(lf_id left, lf_id right, lf_comparison comparison) {
    const lf_object *one = &lf_objects[left];
    const lf_object *other = &lf_objects[right];
    bool (*const lacks_order)(void) = lf_tested_abilities.nature.lacks_order;
    if (lf_family(one->kind) != lf_family(other->kind) ||
        (lacks_order != NULL && comparison > LF_NE && lacks_order())) {
        return LF_NOT_IMPLEMENTED;
    }
    if (comparison <= LF_NE && !lf_tested->elements.equal_by_value) {
        /* `make` may give two elements the same bytes, as in an array of int. */
        const bool identical = left == right || (lf_tested->elements.identify == NULL &&
                                                 lf_slot_holds(lf_image(left), right));
        return compare_numbers(identical, true, comparison);
    }
    return compare_numbers(one->value, other->value, comparison);
}

static lf_answer compare_lists(const lf_list *left, const lf_list *right,
                               lf_comparison comparison) {
    if (comparison <= LF_NE && left->length != right->length) {
        return comparison == LF_NE ? LF_TRUE : LF_FALSE;
    }
    for (lf_index i = 0; i < left->length && i < right->length; i++) {
        if (!lf_items_match(left->ids[i], right->ids[i])) {
            return comparison <= LF_NE ? compare_numbers(0, 1, comparison)
                                       : lf_compare_items(left->ids[i], right->ids[i], comparison);
        }
    }
    return compare_numbers(left->length, right->length, comparison);
}

lf_answer lf_compare_items(lf_id left, lf_id right, lf_comparison comparison) {
    if (lf_as_list(left) != NULL && lf_as_list(right) != NULL) {
        return compare_lists(lf_as_list(left), lf_as_list(right), comparison);
    }
    const lf_answer answer = lf_compare_elements(left, right, comparison);
    if (answer != LF_NOT_IMPLEMENTED) {
        return answer;
    }
    return comparison <= LF_NE ? compare_numbers(0, 1, comparison) : LF_ERROR;
}

bool lf_items_match(lf_id left, lf_id right) {
    return left == right || lf_compare_items(left, right, LF_EQ) == LF_TRUE;
}

int64_t lf_key_of(lf_id id) {
    return lf_objects[id].kind <= LF_OTHER ? lf_objects[id].value & LF_KEY_MASK : 0;
}

static lf_answer goes_before(lf_id later, lf_id earlier, unsigned mode) {
    const lf_id left = mode & LF_SORT_DESCENDING ? earlier : later;
    const lf_id right = mode & LF_SORT_DESCENDING ? later : earlier;
    return mode & LF_SORT_KEYED ? compare_numbers(lf_key_of(left), lf_key_of(right), LF_LT)
                                : lf_compare_items(left, right, LF_LT);
}

/* Any correct sort compares every pair that ends up adjacent, and items that have an order with
 * their neighbours have one with each other. So a subject's sort fails exactly when this does. */
static bool merge_sort(lf_id *ids, lf_index count, lf_id *spare, unsigned mode) {
    const lf_index half = count / 2;
    if (half == 0) {
        return true;
    }
    bool ordered =
        merge_sort(ids, half, spare, mode) && merge_sort(ids + half, count - half, spare, mode);
    for (lf_index i = 0; i < half; i++) {
        spare[i] = ids[i];
    }
    for (lf_index left = 0, right = half, to = 0; left < half; to++) {
        const lf_answer answer =
            ordered && right < count ? goes_before(ids[right], spare[left], mode) : LF_FALSE;
        ordered &= answer != LF_ERROR;
        ids[to] = answer == LF_TRUE ? ids[right++] : spare[left++];
    }
    return ordered;
}

bool lf_sort_items(lf_id *ids, lf_index count, unsigned mode) {
    return merge_sort(ids, count, lf_scratch((size_t)count, sizeof *ids), mode);
}

char *lf_write_decimal(char *text, int64_t value) {
    if (value < 0) {
        *text++ = '-';
    }
    if (value / 10 != 0) {
        text = lf_write_decimal(text, imaxabs(value / 10));
    }
    *text++ = (char)('0' + imaxabs(value % 10));
    *text = '\0';
    return text;
}

static char *write_repr(char *at, lf_list *list) {
    if (list->marked) {
        return stpcpy(at, "[...]");
    }
    list->marked = true;
    *at++ = '[';
    for (lf_index i = 0; i < list->length; i++) {
        const lf_object *item = &lf_objects[list->ids[i]];
        if (i > 0) {
            *at++ = ',';
            *at++ = ' ';
        }
        if (item->kind == LF_KIND_LIST) {
            at = write_repr(at, item->list);
        } else if (item->kind <= LF_OTHER) {
            at = lf_write_decimal(at, item->value);
        } else {
            *at++ = '?';
        }
    }
    *at++ = ']';
    list->marked = false;
    return at;
}

const char *lf_repr_pattern(lf_list *list, size_t weight) {
    char *pattern = lf_scratch(weight + 1, sizeof "-9223372036854775808, ");
    *write_repr(pattern, list) = '\0';
    return pattern;
}

static void survey_from(lf_list *list, size_t depth, lf_survey *survey) {
    if (list->marked) {
        survey->cyclic = true;
        return;
    }
    survey->depth = depth > survey->depth ? depth : survey->depth;
    survey->weight += depth > LF_MAX_SURVEY_DEPTH ? survey->limit + 1 : (size_t)list->length;
    list->marked = true;
    for (lf_index i = 0; lf_model.nested && i < list->length && survey->weight <= survey->limit;
         i++) {
        if (lf_as_list(list->ids[i]) != NULL) {
            survey_from(lf_as_list(list->ids[i]), depth + 1, survey);
        }
    }
    list->marked = false;
}

void lf_survey_list(lf_list *list, lf_survey *survey) {
    survey_from(list, 1, survey);
}
