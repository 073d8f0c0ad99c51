# From the variables below to the flags that the Makefile uses. Nothing here runs a tool.

## CC=clang-22        or another clang from 19 on; GCC 16 builds a target that replays but cannot search
## SAN=LIST           address,undefined (the default), either alone, memory, thread, or none (for CPython)
## ENGINE=libfuzzer   or afl, or none
## BITS=32            a 32-bit build, on x86-64
## COVERAGE=1         a build that writes llvm-cov profiles
## HARNESS_SAN=1      put the harness under the sanitizers too
## WERROR=1           make warnings errors
## V=1                show the compiler's commands
ifeq ($(origin CC),default)
CC := clang-22
endif
COMPILER := $(lastword $(filter-out -%,$(CC)))
COMPILER_PACKAGE := $(notdir $(COMPILER))
IS_CLANG := $(findstring clang,$(COMPILER_PACKAGE))
SAN ?= $(if $(COVERAGE)$(LAUNCHER_RULES),none,address$(comma)undefined)
ENGINE ?= $(if $(IS_CLANG),libfuzzer,none)

comma := ,
space := $() $()
ASKED := $(subst +, ,$(subst $(comma), ,$(SAN)))
ASKED := $(sort $(patsubst asan,address,$(patsubst ubsan,undefined,$(patsubst msan,memory,$(patsubst tsan,thread,$(ASKED))))))
ASKED := $(subst $(space),$(comma),$(ASKED))
ifeq ($(filter address$(comma)undefined address undefined memory thread none,$(ASKED)),)
$(error bad SAN '$(SAN)'; expected address,undefined or one of address, undefined, memory, thread and none)
endif
SANITIZERS := $(filter-out none,$(ASKED))
IS_MSAN := $(filter memory,$(SANITIZERS))
SANITIZE_FLAGS := $(if $(SANITIZERS),-fsanitize=$(SANITIZERS) -fno-sanitize-recover=all) \
	-fno-omit-frame-pointer $(if $(IS_MSAN),-fsanitize-memory-track-origins)
# MSan takes whatever uninstrumented code wrote for uninitialised.
HARNESS_FLAGS := $(if $(HARNESS_SAN)$(IS_MSAN),$(SANITIZE_FLAGS))
IS_TSAN := $(filter thread,$(SANITIZERS))
$(if $(and $(IS_TSAN),$(HARNESS_SAN)), \
	$(error SAN=thread cannot have HARNESS_SAN: the harness's threads take turns in a way that TSan must not see))

$(if $(filter-out 32 64,$(BITS)),$(error bad BITS '$(BITS)'; expected 32 or 64))
IS_32 := $(filter 32,$(BITS))
ARCH_FLAGS := $(if $(IS_32),-m32 -D_FILE_OFFSET_BITS=64)
$(if $(and $(IS_MSAN)$(IS_TSAN),$(IS_32)),$(error SAN=$(SANITIZERS) has no 32-bit form))
# What the header of a reproducer must say for it to fail as this build did.
REPRODUCER_FLAGS = $(strip $(CFLAGS) $(ARCH_FLAGS) $(filter-out -fno-omit-%,$(SANITIZE_FLAGS)))
ifndef IS_CLANG
$(if $(IS_MSAN)$(COVERAGE)$(filter libfuzzer afl,$(ENGINE)), \
	$(error SAN=memory, COVERAGE=1 and the engines need CC=clang, not '$(CC)'))
endif

ifeq ($(ENGINE),libfuzzer)
COVERAGE_FLAGS := -fsanitize-coverage=inline-8bit-counters,pc-table
ENGINE_FLAGS := -fsanitize=fuzzer
FUZZ_COMMAND = $(TARGET) run
else ifeq ($(ENGINE),afl)
# AFL++'s own compiler is tied to the clang that it was built on, so only its runtime and driver are used.
AFL_PATH ?= /usr/lib/afl
COVERAGE_FLAGS := -fsanitize-coverage=trace-pc-guard
ENGINE_FLAGS := -Wl,-u,LLVMFuzzerTestOneInput $(AFL_PATH)/afl-compiler-rt.o $(AFL_PATH)/libAFLDriver.a
ENGINE_TOOLS := afl-fuzz afl++
FUZZ_COMMAND = ci/afl-run $(TARGET)
else ifeq ($(ENGINE),none)
ENGINE_SOURCES := fuzz/cli/main.c
ENGINE_FLAGS := -Wl,-u,LLVMFuzzerTestOneInput
FUZZ_COMMAND = $(TARGET) run
else
$(error bad ENGINE '$(ENGINE)'; expected libfuzzer, afl or none)
endif
LINKER := $(CC)

# A subject with LAUNCHER_RULES is a shared object, which another program loads.
PIC_FLAGS := $(if $(LAUNCHER_RULES),-fPIC -fno-semantic-interposition -ftls-model=initial-exec)

PROFILE_FLAGS := $(if $(COVERAGE),-fprofile-instr-generate -fcoverage-mapping)
COVERAGE_FLAGS += $(PROFILE_FLAGS)

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
	-Wcast-qual -Wno-missing-field-initializers $(if $(filter-out 0,$(WERROR)),-Werror)

CONFIGURATION := $(subst $(space),-,$(strip $(COMPILER_PACKAGE) $(subst $(comma), ,$(ASKED)) $(IS_32) \
	$(if $(IS_CLANG),$(patsubst none,replay,$(filter-out libfuzzer,$(ENGINE)))) \
	$(if $(COVERAGE),coverage) $(if $(HARNESS_SAN),harness) $(if $(PIC_FLAGS),shared)))
LIBRARY_CONFIGURATION := $(subst $(space),-,$(strip $(COMPILER_PACKAGE) \
	$(if $(HARNESS_FLAGS),$(subst $(comma), ,$(ASKED))) $(IS_32) $(if $(PIC_FLAGS),shared)))

# $(call say,TEXT)COMMAND prints TEXT in place of the command, and nothing under `make -s`.
say = $(if $(V)$(findstring s,$(firstword -$(MAKEFLAGS))),,@echo '$(1)' && )
