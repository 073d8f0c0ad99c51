/* With the linker's --wrap, brings a subject's plain malloc to the harness's allocator. */
#include "run/model/heap.h"

#include <errno.h>
#include <stdckdint.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
void *__real_aligned_alloc(size_t alignment, size_t size);
int __real_posix_memalign(void **block, size_t alignment, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);
void *__wrap_reallocarray(void *block, size_t count, size_t size);
void __wrap_free(void *block);
void *__wrap_aligned_alloc(size_t alignment, size_t size);
int __wrap_posix_memalign(void **block, size_t alignment, size_t size);

void *__wrap_malloc(size_t size) {
    return lf_heap_intercepts() ? lf_malloc(size) : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return lf_heap_intercepts() ? lf_calloc(count, size) : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    return lf_heap_intercepts() || lf_owns(block) ? lf_realloc(block, size)
                                                  : __real_realloc(block, size);
}

void *__wrap_reallocarray(void *block, size_t count, size_t size) {
    size_t total;
    return __wrap_realloc(block, ckd_mul(&total, count, size) ? SIZE_MAX : total);
}

void __wrap_free(void *block) {
    if (lf_owns(block)) {
        lf_free(block);
    } else {
        __real_free(block);
    }
}

/* Aligned blocks stay libc's, but faults and the size cap apply to them. */
void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    if (!lf_may_allocate(size)) {
        errno = ENOMEM;
        return NULL;
    }
    return __real_aligned_alloc(alignment, size);
}

int __wrap_posix_memalign(void **block, size_t alignment, size_t size) {
    return lf_may_allocate(size) ? __real_posix_memalign(block, alignment, size) : ENOMEM;
}
