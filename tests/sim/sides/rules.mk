$(call sim_suite,tests/sim/sides/test_sides)
$(call suite,tests/sim/sides/test_accepted,tests/sim/sides/accepted.cu)
$(patsubst %,build/%/tests/sim/sides/accepted.cu.o,sim gpu): FLAGS += -w

REWRITER := $(patsubst %,cusim/driver/%.c,rewrite source tokens outline functions kernels launches \
    variables host_variables locals scanner) $(patsubst %,cusim/runtime/base/%.c,base line) tests/sim/fuzz_rewrite.c
$(call sim_suite,tests/sim/test_rewrite,$(REWRITER))

.PHONY: fuzz-cusim
fuzz-cusim: ## fuzz the rewriter under sanitizers (needs clang)
	$(call fuzz,$(REWRITER),tests/sim/faults)

# These are wrong on purpose.
$(patsubst %,build/sim/tests/sim/faults/%.cu.o,sides functors): FLAGS += -w
