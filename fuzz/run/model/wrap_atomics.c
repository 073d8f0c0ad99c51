/* With the linker's --wrap, makes each atomic store that TSan sees a chance for a thread to give
 * way, since that is how a lock of the subject's own making is released. */
#include "run/model/turns.h"

#define WRAP(bits)                                                                                 \
    void __real___tsan_atomic##bits##_store(void *place, int##bits##_t value, int order);          \
    void __wrap___tsan_atomic##bits##_store(void *place, int##bits##_t value, int order);          \
    void __wrap___tsan_atomic##bits##_store(void *place, int##bits##_t value, int order) {         \
        __real___tsan_atomic##bits##_store(place, value, order);                                   \
        lf_offer_turn();                                                                           \
    }

WRAP(8)
WRAP(32)
WRAP(64)
