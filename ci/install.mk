# `make install` and `make dist`.
include fuzz/run/model/wrap.mk

VERSION := 0.2.0
TARBALL := build/listfuzz-$(VERSION).tar.gz

# On a line that both compiles and links, -fsanitize=fuzzer would also add these slower probes.
SLOW_PROBES := trace-cmp,stack-depth,indirect-calls
USER_CFLAGS := -O2 -g $(ARCH_FLAGS) $(SANITIZE_FLAGS) $(COVERAGE_FLAGS) \
	-fno-sanitize-coverage=$(SLOW_PROBES)
USER_LIBS := $(ARCH_FLAGS) $(SANITIZE_FLAGS) $(ENGINE_FLAGS) $(WRAP_MALLOC) $(WRAP_NEW) $(WRAP_CHANCES) -rdynamic -pthread -lm -ldl

.PHONY: install dist

## PREFIX=/usr/local  where `install` puts things
## DESTDIR=DIR        a staging folder that `install` puts before PREFIX
STAGED = $(call path,DESTDIR)$(call path,PREFIX)

## install            install the executable, the harness library, its headers and listfuzz.pc
ifdef LAUNCHER_RULES
install: $(TARGET)
	$(MAKE) --no-print-directory install SUBJECT=core
	install -t $(STAGED)/bin $(TARGET) $(LINKED) $(LAUNCHER)
else
install: $(TARGET) $(LIBRARY)
	$(if $(filter libfuzzer,$(ENGINE)),,$(error `make install` needs clang and ENGINE=libfuzzer))
	install -D -m 755 -t $(STAGED)/bin $(TARGET) ci/listfuzz-ci
	install -D -m 644 -t $(STAGED)/include fuzz/include/* invariants/listfuzz_shape.h
	install -D -m 644 -t $(STAGED)/lib $(LIBRARY)
	{ printf 'prefix=%s\n' $(call path,PREFIX) | sed 's/[ "'\''\\#]/\\&/g' && \
		sed -e 's|@VERSION@|$(VERSION)|' -e 's|@CFLAGS@|$(strip $(USER_CFLAGS))|' \
			-e 's|@LIBS@|$(strip $(USER_LIBS))|' ci/listfuzz.pc.in; } | \
		install -D -m 644 /dev/stdin $(STAGED)/lib/pkgconfig/listfuzz.pc
endif

## dist               write the last commit to a tarball, and print its path
dist:
	@mkdir -p $(dir $(TARBALL))
	git archive --prefix=listfuzz-$(VERSION)/ -o $(TARBALL) HEAD
	@printf '%s\n' $(call quote,$(abspath $(TARBALL)))
