# What every suite is linked with. Each folder below lists its own suites.
TEST_SUPPORT := tests/support/main.c tests/support/shell.c

build/sim/tests/%.o build/gpu/tests/%.o: FLAGS += $(CHECK_FLAGS)
$(foreach backend,$(BACKENDS),$(patsubst %,build/$(backend)/%.o,$(TEST_SUPPORT) \
    $(wildcard tests/*/*.c tests/*/*.cu tests/*/*/*.c))): | $(CHECK_NEEDS)

# $(call fuzz,SOURCES,ARGUMENTS) is a recipe that runs a libFuzzer target for FUZZ_SECONDS.
# FUZZ_FLAGS go to libFuzzer.
FUZZ_SECONDS ?= 60
define fuzz
@mkdir -p build/$@/corpus
clang $(C_DIALECT) -g -O1 -I. -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
    $1 -o build/$@/run
build/$@/run -max_total_time=$(FUZZ_SECONDS) -timeout=10 -max_len=4096 $(FUZZ_FLAGS) \
    -artifact_prefix=build/$@/ build/$@/corpus $2
endef
