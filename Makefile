# listfuzz. `make help` prints the lines that start with two hashes, here and in what is included.

## deps               install the Debian or Ubuntu packages that the other targets need; alone, all
# The other goals get a make of their own, so that nothing looks for a tool before it is there.
ifneq ($(filter deps,$(MAKECMDGOALS)),)
LATER := $(filter-out deps,$(MAKECMDGOALS))
.PHONY: $(MAKECMDGOALS)
deps:
	@ci/deps $(or $(LATER),all) $(if $(filter default,$(origin CC)),,'CC=$(CC)') $(foreach name,SUBJECT ENGINE BITS,'$(name)=$($(name))')
	@$(if $(LATER),$(MAKE) --no-print-directory $(LATER))
$(LATER): deps
	@:
else

## SUBJECT=core       the list under test: a folder of fuzz/subjects/
## PYTHON=PATH        the interpreter, for SUBJECT=cpython, bytearray, array or deque
## TIME=30            seconds to fuzz
## RUNS=N             programs to run, in place of TIME
## SEED=N             with RUNS and JOBS=1, makes a run repeat
## JOBS=N             workers; the default is one a core
## FILE=PATH          the file or folder for `repro`
## CORPUS=DIR         the programs to start from or replay; the default is corpus/<subject>
## OUT=DIR            where findings and reports go; the default is out/<subject>
## SRC=src            the list core's sources
SUBJECT ?= core
TIME ?= 30
PREFIX ?= /usr/local
SRC ?= src
CFLAGS ?= -O2 -g
DEFAULT_OUT := out/$(SUBJECT)
DEFAULT_CORPUS := $(wildcard corpus/$(SUBJECT))
OUT ?= $(DEFAULT_OUT)
CORPUS ?= $(DEFAULT_CORPUS)

# $(call quote,TEXT) is one shell word. So is $(call path,NAME), for a path that a user gives. That
# travels in the environment, since Make would expand a dollar in it and cut the line at a newline.
quote = '$(subst ','\'',$(1))'
path = "$$LISTFUZZ_$(1)"
as_given = $(if $(filter file,$(origin $(1))),$($(1)),$(value $(1)))
$(foreach name,FILE OUT CORPUS PREFIX DESTDIR,$(eval export LISTFUZZ_$(name) := $$(call as_given,$(name))))
unexport FILE

SUBJECTS := $(patsubst fuzz/subjects/%/subject.mk,%,$(wildcard fuzz/subjects/*/subject.mk))
$(if $(filter $(SUBJECTS),$(SUBJECT)),,$(error unknown SUBJECT '$(SUBJECT)'; there are: $(SUBJECTS)))
include fuzz/subjects/$(SUBJECT)/subject.mk
include ci/toolchain.mk

# The harness is built with no instrumentation, which would make it four times slower, so most
# configurations share it. Only the subject and its adapter have coverage and sanitizers.
LIBRARY_BUILD := $(if $(BUILD),$(BUILD)/library,build/library-$(LIBRARY_CONFIGURATION))
BUILD ?= build/$(CONFIGURATION)
SUBJECT_BUILD := $(BUILD)/$(or $(SUBJECT_FOLDER),$(SUBJECT))$(SUBJECT_VARIANT)
LIBRARY := $(LIBRARY_BUILD)/liblistfuzz.a
TARGET := $(SUBJECT_BUILD)/listfuzz-$(SUBJECT)
LINKED := $(TARGET)$(if $(LAUNCHER_RULES),.so)

HARNESS_FOLDERS := invariants $(addprefix fuzz/,program run/model run/ops run search reproducer campaign cli)
HARNESS_SOURCES := $(filter-out fuzz/cli/main.c,$(wildcard $(HARNESS_FOLDERS:%=%/*.c)))
HARNESS_OBJECTS := $(HARNESS_SOURCES:%.c=$(LIBRARY_BUILD)/%.o)
PLAIN_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(ENGINE_SOURCES) $(WRITER_SOURCES))
SUBJECT_OBJECTS := $(patsubst %,$(SUBJECT_BUILD)/%.o,$(basename $(SUBJECT_SOURCES)))

COMPILE_FLAGS := -std=c23 $(WARNINGS) $(CFLAGS) $(ARCH_FLAGS) $(PIC_FLAGS) -Ifuzz/include -MMD -MP
HARNESS_CPPFLAGS := -D_GNU_SOURCE -Ifuzz -Iinvariants -DLF_COMPILER='"$(COMPILER)"' \
	-DLF_SOURCE_ROOT=$(call quote,"$(CURDIR)")
WRITER_CPPFLAGS := -DLF_SUBJECT_FLAGS=$(call quote,"$(subst ",\",$(subst \,\\,$(REPRODUCER_FLAGS)))")
COMPILE := $(CC) $(COMPILE_FLAGS)
COMPILE_HARNESS := $(COMPILE) $(HARNESS_FLAGS) $(HARNESS_CPPFLAGS)
COMPILE_SUBJECT := $(COMPILE) $(SANITIZE_FLAGS) $(COVERAGE_FLAGS) $(SUBJECT_CFLAGS)
LINK := $(LINKER) $(ARCH_FLAGS) $(SANITIZE_FLAGS) $(PROFILE_FLAGS) -rdynamic $(LDFLAGS)
RUN_OPTIONS = $(if $(JOBS),--jobs $(JOBS)) $(CORPUS_OPTION) --out $(call path,OUT)
CORPUS_OPTION = $(if $(LISTFUZZ_CORPUS),--corpus $(call path,CORPUS))

.PHONY: help fuzz target repro coverage sanitizers lint subject-flags clean toolchain FORCE
.DELETE_ON_ERROR:
.DEFAULT_GOAL := help

help:
	@echo 'Targets:' && sed -n 's/^## \([a-z]\)/  \1/p' $(filter-out %.d,$(MAKEFILE_LIST))
	@echo 'Variables:' && sed -n 's/^## \([A-Z]\)/  \1/p' $(filter-out %.d,$(MAKEFILE_LIST))

## fuzz               build, and fuzz for TIME seconds
fuzz: $(TARGET)
	$(FUZZ_COMMAND) $(if $(RUNS),--runs $(RUNS),--time $(TIME)) $(if $(SEED),--seed $(SEED)) $(RUN_OPTIONS)

## target             build the executable, and print its path
target: $(TARGET)
	@printf '%s\n' $(call quote,$(abspath $(TARGET)))

## repro              replay FILE
repro: $(if $(value FILE),$(TARGET))
	$(if $(value FILE),,$(error say what to replay: make repro FILE=PATH))
	$(TARGET) replay -- $(call path,FILE)

## coverage           print the lines and branches of the subject that CORPUS reaches, and write HTML
ifdef COVERAGE
coverage: $(TARGET)
	@LLVM_COV=$$($(CC) -print-prog-name=llvm-cov) LLVM_PROFDATA=$$($(CC) -print-prog-name=llvm-profdata) \
		ci/listfuzz-ci coverage $(TARGET) $(CORPUS_OPTION) --out $(call path,OUT) \
		$(addprefix --source ,$(sort $(dir $(filter-out fuzz/%,$(SUBJECT_SOURCES)))))
else
coverage:
	@$(MAKE) --no-print-directory coverage COVERAGE=1
endif

## sanitizers         replay CORPUS under each sanitizer, in 32 bits, and with gcc
sanitizers:
	@MAKE='$(MAKE)' ci/sanitizers $(SUBJECT) $(call path,CORPUS)

## lint               run clang-format, clang-tidy, shellcheck, flake8 and mypy
lint:
	@MAKE='$(MAKE)' ci/lint $(HARNESS_CPPFLAGS) $(WRITER_CPPFLAGS)

subject-flags:
	@printf '%s\n' $(SUBJECT_CFLAGS)

## clean              remove build/
clean:
	rm -rf build

$(LINKED): $(SUBJECT_OBJECTS) $(PLAIN_OBJECTS) $(LIBRARY)
	$(call say,link $@)$(LINK) $(filter %.o %.a,$^) $(ENGINE_FLAGS) $(SUBJECT_LIBS) -pthread -lm -ldl -o $@

$(LIBRARY): $(HARNESS_OBJECTS)
	$(call say,archive $@)rm -f $@ && $(AR) rcs $@ $^

$(SUBJECT_BUILD)/%.o: %.c $(SUBJECT_BUILD)/flags
	@mkdir -p $(@D)
	$(call say,compile $<)$(COMPILE_SUBJECT) -c $< -o $@

$(SUBJECT_BUILD)/%.o: %.cpp $(SUBJECT_BUILD)/flags
	@mkdir -p $(@D)
	$(call say,compile $<)$(filter-out -std=% -W%-prototypes,$(COMPILE_SUBJECT)) -std=c++23 -c $< -o $@

$(LIBRARY_BUILD)/%.o: %.c $(LIBRARY_BUILD)/flags
	@mkdir -p $(@D)
	$(call say,compile $<)$(COMPILE_HARNESS) -c $< -o $@

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call say,compile $<)$(COMPILE_HARNESS) $(WRITER_CPPFLAGS) -c $< -o $@

# The C that a writer embeds must compile as a whole, not only in the parts used. It is C11, as a
# reproducer is built with the subject's own compiler.
$(TARGET): | $(patsubst %,$(BUILD)/%.checked,fuzz/reproducer/adapter_support.h $(SUPPORT))
$(BUILD)/%.checked: % $(BUILD)/flags
	@mkdir -p $(@D)
	$(call say,check $<)$(CC) -std=c11 $(WARNINGS) -Wno-unused -Ifuzz/include -Isrc -fsyntax-only -xc $< && touch $@

# A flags file changes only when the command or the compiler does, and so rebuilds what it should.
$(LIBRARY_BUILD)/flags: export FLAGS = $(COMPILE_HARNESS)
$(BUILD)/flags: export FLAGS = $(COMPILE_HARNESS) $(WRITER_CPPFLAGS)
$(SUBJECT_BUILD)/flags: export FLAGS = $(COMPILE_SUBJECT) $(LINK) $(ENGINE_FLAGS) $(SUBJECT_LIBS)
$(LIBRARY_BUILD)/flags $(BUILD)/flags $(SUBJECT_BUILD)/flags: FORCE | toolchain
	@mkdir -p $(@D)
	@now="$$FLAGS $$($(CC) --version)"; [ "$$now" = "$$(cat $@ 2>/dev/null)" ] || printf '%s\n' "$$now" >$@

toolchain:
	@ci/need $(COMPILER) $(COMPILER_PACKAGE) $(ENGINE_TOOLS)
	@[ -e $(BUILD)/flags ] || { ci/check-version $(CC) && ci/check-link $(LINK) $(ENGINE_FLAGS); }

-include $(LAUNCHER_RULES) ci/install.mk tests/measure.mk tests/tests.mk
-include $(patsubst %.o,%.d,$(HARNESS_OBJECTS) $(PLAIN_OBJECTS) $(SUBJECT_OBJECTS))
endif
