# The tests of the grader. None of them reads the learner's files.

GRADER_SUITES := $(basename $(wildcard tests/grading/test_*.c))
$(foreach name,$(GRADER_SUITES),$(call sim_suite,$(name)))
$(GRADER_SUITES:%=build/sim/%.result): grader
