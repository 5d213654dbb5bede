$(call binary,sim,tests/sim/faults/run,$(wildcard tests/sim/faults/*.cu))
$(call sim_suite,tests/sim/test_faults)
build/sim/tests/sim/test_faults.result: build/sim/tests/sim/faults/run

$(call sim_suite,tests/sim/test_cases)
