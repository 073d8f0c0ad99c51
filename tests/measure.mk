# Benchmarks and mutants, for the core. docs/performance.md gives the method.
include fuzz/run/model/wrap.mk

## SEEDS=3            for `planted`, `deep` and `bench`: the runs that a median is taken over
## ONLY=PATTERN       for `mutants`: only these planted defects or keys of mechanical mutants
## LIMIT=30           for `planted`, `deep` and `defects`: the seconds that a run may take
## EACH=3             for `defects`: the seconds of each run
## QUICK=1 LONG=20    for `mechanical`: the seconds for every mutant, and for each survivor
## SAMPLE=N           for `mechanical`: only this many
## PARTS=LIST         for `bench`: any of speed, deep, commands, subjects and core
## BESIDE=8998a11     for `bench`: the commit that speed and deep are measured beside
SEEDS ?= 3
LIMIT ?= 30
EACH ?= 3
QUICK ?= 1
LONG ?= 20
PARTS ?= speed deep commands subjects core
BESIDE ?= 8998a11

BENCH := $(BUILD)/bench
MUTANTS := $(SUBJECT_BUILD)/mutants
names_in = $(shell basename -s .patch tests/mutants/$1/*.patch | grep -E '$(ONLY)')
PLANTED_NAMES = $(call names_in,planted)

CORE_SOURCES := $(wildcard $(SRC)/*.c)
CORE_INPUTS := $(SUBJECT_OBJECTS) $(PLAIN_OBJECTS) $(LIBRARY)
VEC_OBJECTS := $(patsubst %.c,$(SUBJECT_BUILD)/%.o,$(wildcard tests/mutants/vec/*.c))
VEC_INPUTS := $(VEC_OBJECTS) $(ENGINE_SOURCES:%.c=$(BUILD)/%.o) $(LIBRARY)
LINK_FLAGS := $(ENGINE_FLAGS) -lm -ldl
MUTANT_VARIABLES := COMPILE='$(COMPILE_SUBJECT)' LINK='$(LINK)' OBJECT_FOLDER=$(SUBJECT_BUILD) \
	CORE_INPUTS='$(CORE_INPUTS) $(LINK_FLAGS)' VEC_INPUTS='$(VEC_INPUTS) $(WRAP_MALLOC) $(LINK_FLAGS)'

.PHONY: mutants planted deep defects mechanical bench bench-memory planted-target vec-target

## mutants            `planted`, then `mechanical`
mutants: planted mechanical

## planted            fuzz each planted defect from an empty corpus, and say how soon it is found
planted: $(CORE_INPUTS)
	@SEEDS=$(SEEDS) LIMIT=$(LIMIT) tests/mutants/planted.sh $(PLANTED_NAMES)

## deep               the same for the defects that lie behind a size, a long run or a history
deep: $(CORE_INPUTS)
	@SEEDS=$(SEEDS) LIMIT=$(LIMIT) tests/mutants/planted.sh $(call names_in,deep)

## defects            count the defects that each planted one comes to, alone and beside a known one
defects: $(CORE_INPUTS) $(VEC_INPUTS)
	@$(MUTANT_VARIABLES) EACH=$(EACH) LIMIT=$(LIMIT) tests/mutants/defects.sh $(PLANTED_NAMES)

## mechanical         fuzz every mechanical mutant of src/, and say how many are found
mechanical: $(BENCH)/rewrite $(CORE_INPUTS)
	@$(MUTANT_VARIABLES) ONLY='$(ONLY)' SAMPLE=$(SAMPLE) QUICK=$(QUICK) LONG=$(LONG) \
		tests/mutants/mechanical.sh $< $(BENCH)/mechanical.tsv

## bench              compare with an earlier commit and other baselines, and time the commands
bench: $(TARGET) $(addprefix $(BENCH)/,record ceiling repeat-conventional repeat-listfuzz)
	@SEEDS=$(SEEDS) BESIDE=$(BESIDE) CC='$(CC)' tests/bench/bench.sh $(abspath $(TARGET) $(BENCH)) $(PARTS)

## bench-memory       show the memory of one job through 20 minutes
bench-memory: $(TARGET)
	@tests/bench/memory.sh $(TARGET)

planted-target: $(MUTANTS)/$(NAME)
vec-target: $(SUBJECT_BUILD)/listfuzz-vec
planted-target vec-target:
	@echo '$(abspath $<)'

vpath %.patch tests/mutants/planted tests/mutants/deep
$(MUTANTS)/%: %.patch tests/mutants/link.sh $(CORE_INPUTS) $(VEC_INPUTS)
	@$(MUTANT_VARIABLES) tests/mutants/link.sh $< $@

$(SUBJECT_BUILD)/listfuzz-vec: $(VEC_INPUTS)
	$(call say,link $@)$(LINK) $^ $(WRAP_MALLOC) $(LINK_FLAGS) -o $@

$(VEC_OBJECTS): $(SUBJECT_BUILD)/%.o: %.c $(SUBJECT_BUILD)/flags
	@mkdir -p $(@D)
	$(call say,compile $<)$(COMPILE_SUBJECT) -c $< -o $@

# Each of these is built by one command, from its prerequisites and its TOOL_FLAGS.
TOOLS := $(addprefix $(BENCH)/,rewrite record ceiling repeat-conventional repeat-listfuzz core-ops)
REPEAT := $(BUILD)/tests/bench/repeat.o
DEFERRING := $(BUILD)/tests/bench/deferring.o
RECORD := $(BUILD)/tests/bench/record.o

$(TOOLS): $(BUILD)/flags $(wildcard $(SRC)/*.h tests/bench/*.h)
	@mkdir -p $(@D)
	$(call say,build $@)$(CC) $(filter-out -MMD -MP,$(COMPILE_FLAGS)) -I$(SRC) \
		$(filter %.c %.o,$^) $(filter %.a,$^) $(TOOL_FLAGS) -o $@

$(BENCH)/rewrite: tests/mutants/rewrite.c
$(BENCH)/rewrite: TOOL_FLAGS = -D_GNU_SOURCE
$(BENCH)/repeat-conventional: tests/bench/conventional.c $(CORE_SOURCES) $(REPEAT)
$(BENCH)/repeat-conventional: TOOL_FLAGS = -D_GNU_SOURCE -Ifuzz $(SANITIZE_FLAGS) $(COVERAGE_FLAGS) -Wl,--wrap=main
$(BENCH)/repeat-listfuzz: $(CORE_INPUTS) $(REPEAT) $(DEFERRING)
$(BENCH)/repeat-listfuzz: TOOL_FLAGS = $(SANITIZE_FLAGS) $(LINK_FLAGS) -Wl,--wrap=main,--wrap=lf_run_configure
$(BENCH)/record: $(CORE_INPUTS) $(RECORD)
$(BENCH)/record: TOOL_FLAGS = $(SANITIZE_FLAGS) $(LINK_FLAGS) -Wl,--wrap=lf_run_configure,--wrap=lf_run_program
# The harness is linked in only for its sanitizer options.
$(BENCH)/ceiling: tests/bench/ceiling.c $(SUBJECT_SOURCES) $(PLAIN_OBJECTS) $(LIBRARY)
$(BENCH)/ceiling: TOOL_FLAGS = -D_GNU_SOURCE -Ifuzz $(SANITIZE_FLAGS) -Wl,-u,LLVMFuzzerTestOneInput -lm -ldl
$(BENCH)/core-ops: tests/bench/core_ops.c $(CORE_SOURCES)
$(BENCH)/core-ops: TOOL_FLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags --libs python3-embed))

-include $(patsubst %.o,%.d,$(VEC_OBJECTS) $(REPEAT) $(DEFERRING) $(RECORD))
