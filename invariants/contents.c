#include "checks.h"

#include <string.h>

constexpr size_t BULK = 32; /* slots */

static bool violate_at(ptrdiff_t index, lf_violation *violation, lf_check check,
                       const char *quantity, int64_t expected, int64_t actual) {
    *violation = (lf_violation){check, quantity, "==", expected, actual, index};
    return false;
}

bool lf_check_zeroed(const lf_slots *slots, ptrdiff_t from, lf_violation *violation) {
    const bool packed = slots->stride == slots->width;
    const ptrdiff_t per_run = packed ? slots->count - from : 1;
    unsigned char bits = 0;
    for (ptrdiff_t run = from; run < slots->count; run += per_run) {
        const unsigned char *bytes = slots->bytes + (size_t)run * slots->stride;
        for (size_t i = 0; i < (size_t)per_run * slots->width; i++) {
            bits |= bytes[i];
        }
    }
    for (ptrdiff_t i = from; bits != 0 && i < slots->count; i++) {
        const unsigned char *slot = slots->bytes + (size_t)i * slots->stride;
        for (size_t byte = 0; byte < slots->width; byte++) {
            if (slot[byte] != 0) {
                return violate_at(i, violation, LF_CHECK_ZEROED_SLOTS, "each byte of a new slot", 0,
                                  slot[byte]);
            }
        }
    }
    return true;
}

/* Elements that were made in a row have their images in a row, and long lists are mostly such. */
static bool matches_in_bulk(const lf_slots *slots, size_t start, const uint32_t *ids,
                            const unsigned char *images) {
    const uint32_t first = ids[start];
    if (ids[start + BULK - 1] != first + BULK - 1 || slots->stride != slots->width) {
        return false;
    }
    uint32_t gaps = 0;
    for (uint32_t i = 0; i < BULK; i++) {
        gaps |= ids[start + i] ^ (first + i);
    }
    const unsigned char *actual = slots->bytes + start * slots->width;
    const unsigned char *expected = images + first * slots->width;
    unsigned char difference = 0;
    for (size_t byte = 0; byte < BULK * slots->width; byte++) {
        difference |= actual[byte] ^ expected[byte];
    }
    return gaps == 0 && difference == 0;
}

/* The common case, with no branch but the loop's. */
static bool words_match(const lf_slots *slots, const uint32_t *ids, const unsigned char *images) {
    uint64_t difference = 0;
    for (size_t i = 0; i < (size_t)slots->count; i++) {
        uint64_t actual;
        uint64_t expected;
        memcpy(&actual, slots->bytes + i * sizeof actual, sizeof actual);
        memcpy(&expected, images + ids[i] * sizeof expected, sizeof expected);
        difference |= actual ^ expected;
    }
    return difference == 0;
}

static inline uint64_t difference_of(const unsigned char *left, const unsigned char *right,
                                     size_t size) {
    uint64_t words[2] = {0};
    memcpy(&words[0], left, size);
    memcpy(&words[1], right, size);
    return words[0] ^ words[1];
}

/* The last piece overlaps the one before, so that no width needs a loop over bytes. */
bool lf_slot_differs(const unsigned char *left, const unsigned char *right, size_t width) {
    if (width < 4) {
        return ((left[0] ^ right[0]) | (left[width / 2] ^ right[width / 2]) |
                (left[width - 1] ^ right[width - 1])) != 0;
    }
    if (width < 8) {
        return (difference_of(left, right, 4) |
                difference_of(left + width - 4, right + width - 4, 4)) != 0;
    }
    uint64_t difference = difference_of(left + width - 8, right + width - 8, 8);
    for (size_t byte = 0; byte + 8 < width; byte += 8) {
        difference |= difference_of(left + byte, right + byte, 8);
    }
    return difference != 0;
}

static ptrdiff_t first_difference(const lf_slots *slots, const uint32_t *ids,
                                  const unsigned char *images) {
    const size_t width = slots->width;
    ptrdiff_t i = 0;
    while (i < slots->count && !lf_slot_differs(slots->bytes + (size_t)i * slots->stride,
                                                images + ids[i] * width, width)) {
        i++;
    }
    return i;
}

bool lf_check_contents(const lf_slots *slots, const uint32_t *ids, const unsigned char *images,
                       lf_violation *violation) {
    if (slots->width == sizeof(uint64_t) && slots->stride == sizeof(uint64_t) &&
        words_match(slots, ids, images)) {
        return true;
    }
    const size_t count = (size_t)slots->count;
    for (size_t start = 0; start < count; start += BULK) {
        if (start + BULK <= count && matches_in_bulk(slots, start, ids, images)) {
            continue;
        }
        const lf_slots part = {slots->bytes + start * slots->stride, slots->stride, slots->width,
                               (ptrdiff_t)(start + BULK <= count ? BULK : count - start)};
        const ptrdiff_t matches = first_difference(&part, ids + start, images);
        if (matches < part.count) {
            const ptrdiff_t index = (ptrdiff_t)start + matches;
            return violate_at(index, violation, LF_CHECK_CONTENTS, "slot", ids[index], 0);
        }
    }
    return true;
}

bool lf_check_permutation(const uint32_t *before, const uint32_t *after, ptrdiff_t count,
                          uint32_t *tally, lf_violation *violation) {
    for (ptrdiff_t i = 0; i < count; i++) {
        tally[before[i]]++;
    }
    for (ptrdiff_t i = 0; i < count; i++) {
        if (tally[after[i]]-- == 0) {
            return violate_at(i, violation, LF_CHECK_FAILURE_CONTRACT,
                              "extra copies of the element in slot", 0, 1);
        }
    }
    return true;
}

static bool ends_item(const char *text, const char *end) {
    return *text == ']' || (end - text > 1 && text[0] == ',' && text[1] == ' ');
}

bool lf_check_text(const char *pattern, const char *text, size_t length, lf_violation *violation) {
    const char *const end = text + length;
    const char *at = text;
    for (; *pattern != '\0' && at < end && (*pattern == '?' || *pattern == *at); pattern++) {
        do {
            at++;
        } while (*pattern == '?' && at < end && !ends_item(at, end));
    }
    return (*pattern == '\0' && at == end) ||
           violate_at(at - text, violation, LF_CHECK_RESULT, "character", *pattern,
                      at < end ? *at : '\0');
}

bool lf_check_result(const char *quantity, int64_t expected, int64_t actual,
                     lf_violation *violation) {
    return expected == actual ||
           lf_violate(violation, LF_CHECK_RESULT, quantity, "==", expected, actual);
}
