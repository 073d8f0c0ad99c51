#include "checks.h"

const char *lf_check_name(lf_check check) {
    static const char *const names[LF_CHECK_COUNT] = {
        [LF_CHECK_SIZE_BOUNDS] = "size-bounds",
        [LF_CHECK_NULL_BUFFER] = "null-buffer",
        [LF_CHECK_LENGTH] = "length",
        [LF_CHECK_BUFFER_SIZE] = "buffer-size",
        [LF_CHECK_ZEROED_SLOTS] = "zeroed-slots",
        [LF_CHECK_CONTENTS] = "contents",
        [LF_CHECK_SORT_ORDER] = "sort-order",
        [LF_CHECK_FAILURE_CONTRACT] = "failure-contract",
        [LF_CHECK_RESULT] = "result",
        [LF_CHECK_NO_MEMORY] = "no-memory",
        [LF_CHECK_CAPACITY_RULE] = "capacity-rule",
        [LF_CHECK_CAPACITY_BOUND] = "capacity-bound",
        [LF_CHECK_OWNER_COUNT] = "owner-count",
        [LF_CHECK_LIVE_SLOTS] = "live-slots",
        [LF_CHECK_DEAD_ELEMENT] = "dead-element",
        [LF_CHECK_HEAP_GUARD] = "heap-guard",
        [LF_CHECK_LEAK] = "leak",
        [LF_CHECK_STRAY_BYTES] = "stray-bytes",
        [LF_CHECK_STALE_EXPORT] = "stale-export",
        [LF_CHECK_ATOMICITY] = "atomicity",
        [LF_CHECK_DEADLOCK] = "deadlock",
        [LF_CHECK_INVARIANT] = "invariant",
    };
    return names[check];
}

bool lf_violate(lf_violation *violation, lf_check check, const char *quantity, const char *relation,
                int64_t expected, int64_t actual) {
    *violation = (lf_violation){check, quantity, relation, expected, actual, -1};
    return false;
}
