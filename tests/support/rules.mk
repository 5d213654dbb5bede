$(call binary,sim,tests/support/no_tests,tests/support/no_tests.c $(TEST_SUPPORT))
build/sim/tests/support/no_tests: private LIBS += $(CHECK_LIBS)
$(call sim_suite,tests/support/test_counting)
build/sim/tests/support/test_counting.result: build/sim/tests/support/no_tests
