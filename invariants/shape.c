#include "checks.h"
#include "listfuzz_shape.h"

#include <stdckdint.h>

bool lf_check_shape(ptrdiff_t size, const void *items, ptrdiff_t allocated, bool sorting,
                    lf_violation *violation) {
    if (sorting && lf_is_sort_marker(size, items, allocated)) {
        return true;
    }
    if (!lf_size_is_in_bounds(size, allocated)) {
        return size < 0 ? lf_violate(violation, LF_CHECK_SIZE_BOUNDS, "ob_size", ">=", 0, size)
                        : lf_violate(violation, LF_CHECK_SIZE_BOUNDS, "allocated", ">=", size,
                                     allocated);
    }
    return lf_null_buffer_is_empty(size, items, allocated) ||
           lf_violate(violation, LF_CHECK_NULL_BUFFER, "allocated, with ob_item NULL,", "==", 0,
                      allocated);
}

bool lf_check_length(ptrdiff_t length, ptrdiff_t size, lf_violation *violation) {
    return length == size || lf_violate(violation, LF_CHECK_LENGTH, "length", "==", size, length);
}

bool lf_check_buffer_size(ptrdiff_t allocated, size_t stride, size_t bytes,
                          lf_violation *violation) {
    size_t needed;
    return (!ckd_mul(&needed, (size_t)allocated, stride) && needed <= bytes) ||
           lf_violate(violation, LF_CHECK_BUFFER_SIZE, "slots in the buffer", ">=", allocated,
                      (int64_t)(bytes / stride));
}
