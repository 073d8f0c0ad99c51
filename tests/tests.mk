# Each tests/core/*_test.c and tests/harness/*_test.c is a cmocka program. They are built in the
# configuration that puts the harness under the sanitizers too. Each tests/*_test.sh drives the
# executables as a user would.

CORE_OBJECTS := $(filter $(SUBJECT_BUILD)/$(SRC)/%,$(SUBJECT_OBJECTS))
CORE_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/core/*_test.c))
HARNESS_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/harness/*_test.c))
PARITY_TEST := $(BUILD)/tests/core/parity/cpython_parity
UNIT_TESTS := $(CORE_TESTS) $(PARITY_TEST) $(HARNESS_TESTS)
PARSER_FUZZER := $(BUILD)/tests/harness/parser_fuzzer
TEST_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/core/*.c tests/harness/*.c)) $(PARITY_TEST).o

.PHONY: test parser-fuzzer

## test               build and run the tests; ONLY=PATTERN picks some by name
ifdef HARNESS_SAN
test: $(UNIT_TESTS)
	@env -u MAKEFLAGS -u HARNESS_SAN tests/run '$(ONLY)' $^ $(wildcard tests/*_test.sh)

parser-fuzzer: $(PARSER_FUZZER)
	@echo '$(abspath $<)'
else
test: $(TARGET)
test parser-fuzzer:
	@ci/need pkg-config pkg-config jq jq xmllint libxml2-utils patch patch
	@pkg-config --exists cmocka || { echo 'the tests need the package libcmocka-dev' >&2; exit 2; }
	@pkg-config --exists python3-embed || { echo 'the tests need the package python3-dev' >&2; exit 2; }
	@for subject in $(if $(filter test,$@),cpython bytearray array deque); do \
		$(MAKE) -s --no-print-directory target SUBJECT=$$subject >/dev/null || exit; done
	@$(MAKE) --no-print-directory $@ HARNESS_SAN=1 SUBJECT=core
endif

$(TEST_OBJECTS): $(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call say,compile $<)$(COMPILE_HARNESS) -I$(SRC) $(TEST_CFLAGS) -c $< -o $@

$(PARITY_TEST).o: TEST_CFLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags python3-embed))
$(PARITY_TEST): TEST_LIBS = $(shell pkg-config --libs python3-embed)
$(CORE_TESTS): $(BUILD)/tests/core/support.o
$(CORE_TESTS) $(PARITY_TEST): $(CORE_OBJECTS)
$(HARNESS_TESTS): $(BUILD)/tests/harness/support.o $(SUBJECT_OBJECTS) $(LIBRARY)
$(UNIT_TESTS): %: %.o
	$(call say,link $@)$(LINK) $^ -lcmocka $(TEST_LIBS) -lm -o $@

$(PARSER_FUZZER): tests/harness/parser_fuzzer.c $(wildcard fuzz/program/*)
	@mkdir -p $(@D)
	$(call say,link $@)$(filter-out -MMD -MP,$(COMPILE_HARNESS)) -fsanitize=fuzzer \
		$(filter %.c,$^) -o $@

-include $(TEST_OBJECTS:.o=.d)
