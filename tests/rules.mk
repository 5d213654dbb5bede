# What every suite is linked with. Each folder below lists its own suites.
TEST_SUPPORT := tests/support/main.c tests/support/shell.c

build/sim/tests/%.o build/gpu/tests/%.o: FLAGS += $(CHECK_FLAGS)
$(foreach backend,$(BACKENDS),$(patsubst %,build/$(backend)/%.o,$(TEST_SUPPORT) \
    $(wildcard tests/*/*.c tests/*/*.cu))): | $(CHECK_NEEDS)
