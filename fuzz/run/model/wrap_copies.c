/* With the linker's --wrap, makes each copy that ASan sees a chance for a thread to give way: after
 * it has worked out where its items are, and before it touches them. */
#include "run/model/turns.h"

#define WRAP(function)                                                                             \
    void *__real_##function(void *to, const void *from, size_t size);                              \
    void *__wrap_##function(void *to, const void *from, size_t size);                              \
    void *__wrap_##function(void *to, const void *from, size_t size) {                             \
        lf_offer_turn();                                                                           \
        return __real_##function(to, from, size);                                                  \
    }

WRAP(__asan_memcpy)
WRAP(__asan_memmove)
