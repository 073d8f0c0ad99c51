#include "checks.h"

#include <string.h>

bool lf_check_no_memory(bool reported, bool an_allocation_failed, lf_violation *violation) {
    return !reported || an_allocation_failed ||
           lf_violate(violation, LF_CHECK_NO_MEMORY, "failed allocations of a fitting size",
                      ">=", 1, 0);
}

bool lf_check_guard(const char *where, const unsigned char *bytes, size_t count, unsigned char fill,
                    lf_violation *violation) {
    uint64_t difference = 0;
    size_t checked = 0;
    for (uint64_t word; count - checked >= sizeof word; checked += sizeof word) {
        memcpy(&word, bytes + checked, sizeof word);
        difference |= word ^ UINT64_MAX / 0xff * fill;
    }
    int64_t changed = 0;
    for (size_t i = difference != 0 ? 0 : checked; i < count; i++) {
        changed += bytes[i] != fill;
    }
    return changed == 0 || lf_violate(violation, LF_CHECK_HEAP_GUARD, where, "==", 0, changed);
}

bool lf_check_freed_once(bool already_freed, lf_violation *violation) {
    return !already_freed ||
           lf_violate(violation, LF_CHECK_HEAP_GUARD, "frees of one block", "==", 1, 2);
}

bool lf_check_no_strays(bool varies_with_filling, lf_violation *violation) {
    return !varies_with_filling ||
           lf_violate(violation, LF_CHECK_STRAY_BYTES,
                      "outcomes that depend on freed or unset bytes", "==", 0, 1);
}

bool lf_check_export(bool is_current, lf_violation *violation) {
    return is_current || lf_violate(violation, LF_CHECK_STALE_EXPORT,
                                    "moves or resizes under an export", "==", 0, 1);
}

bool lf_check_export_count(ptrdiff_t count, ptrdiff_t known, ptrdiff_t spare_owners,
                           lf_violation *violation) {
    return (count >= known && count <= known + spare_owners) ||
           lf_violate(violation, LF_CHECK_STALE_EXPORT, "exports",
                      count < known ? ">=" : "<=", count < known ? known : known + spare_owners,
                      count);
}

bool lf_check_leak(int64_t blocks_left, lf_violation *violation) {
    return blocks_left <= 0 ||
           lf_violate(violation, LF_CHECK_LEAK, "blocks left allocated", "==", 0, blocks_left);
}
