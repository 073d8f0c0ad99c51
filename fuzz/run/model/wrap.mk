# The linker flags that send plain malloc and its kin to wrap.c.
WRAP_MALLOC := -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=reallocarray,--wrap=free
WRAP_MALLOC := $(WRAP_MALLOC),--wrap=aligned_alloc,--wrap=posix_memalign
# The same for each form of operator new and wrap_new.c, and what C++ needs when clang links it as C.
NEW_FORMS = $(foreach name,_Znw _Zna,$(foreach size,$(name)$(if $(IS_32),j,m),$(size) $(size)St11align_val_t))
WRAP_NEW = -Wl$(subst $(space),,$(foreach form,$(NEW_FORMS),,--wrap=$(form),--wrap=$(form)RKSt9nothrow_t)) \
	$(if $(IS_CLANG),-fsanitize-link-c++-runtime) -lstdc++
# The same for wrap_locks.c, wrap_mtx.c, wrap_copies.c and wrap_atomics.c.
LOCKINGS := $(addprefix pthread_,$(foreach kind,mutex spin,$(kind)_lock $(kind)_trylock $(kind)_unlock) \
	$(addprefix rwlock_,rdlock tryrdlock wrlock trywrlock unlock)) \
	$(addprefix mtx_,lock trylock timedlock unlock) cnd_wait cnd_timedwait $(foreach bits,8 32 64,__tsan_atomic$(bits)_store)
WRAP_CHANCES = -Wl$(subst $(space),,$(foreach name,$(LOCKINGS) sched_yield __asan_memcpy __asan_memmove,,--wrap=$(name)))
