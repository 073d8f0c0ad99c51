/* With the linker's --wrap, brings operator new under faults and the size cap. Its blocks stay the
 * C++ library's, whose own code may be the one to delete them. */
#include "run/model/heap.h"

#if __SIZEOF_SIZE_T__ == 8
#define MANGLED(prefix, name, rest) #prefix #name "m" rest
#else
#define MANGLED(prefix, name, rest) #prefix #name "j" rest
#endif

#define ALIGNED "St11align_val_t"
#define NOTHROW "RKSt9nothrow_t"

[[noreturn]] void throw_bad_alloc(void) __asm__("_ZSt17__throw_bad_allocv");

static void *throw_or_give_null(bool throws) {
    if (throws) {
        throw_bad_alloc();
    }
    return NULL;
}

#define WRAP(function, name, rest, throws, parameters, arguments)                                  \
    void *real_##function parameters __asm__(MANGLED(__real_, name, rest));                        \
    void *lf_wrapped_##function parameters __asm__(MANGLED(__wrap_, name, rest));                  \
    void *lf_wrapped_##function parameters {                                                       \
        void *block =                                                                              \
            lf_may_allocate(size) ? real_##function arguments : throw_or_give_null(throws);        \
        lf_heap_note_block(block, size);                                                           \
        return block;                                                                              \
    }

#define WRAP_EVERY_FORM(function, name)                                                            \
    WRAP(function, name, "", true, (size_t size), (size))                                          \
    WRAP(function##_nothrow, name, NOTHROW, false, (size_t size, const void *tag), (size, tag))    \
    WRAP(function##_aligned, name, ALIGNED, true, (size_t size, size_t to), (size, to))            \
    WRAP(function##_aligned_nothrow, name, ALIGNED NOTHROW, false,                                 \
         (size_t size, size_t to, const void *tag), (size, to, tag))

WRAP_EVERY_FORM(new_object, _Znw)
WRAP_EVERY_FORM(new_array, _Zna)
