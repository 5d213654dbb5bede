$(call sim_suite,tests/harness/test_harness)
build/sim/tests/harness/test_harness.result: grader \
    $(call objects,sim,$(wildcard tests/harness/*/check.c))
