$(call binary,sim,tests/sim/profile/card/run,$(wildcard tests/sim/profile/card/*.cu))
$(call sim_suite,tests/sim/profile/test_card)
build/sim/tests/sim/profile/test_card.result: build/sim/tests/sim/profile/card/run

PROFILED := tests/sim/profile/kernels.cu
$(call sim_suite,tests/sim/profile/test_counts,$(PROFILED))
$(call sim_suite,tests/sim/profile/test_times,$(PROFILED))

$(call binary,sim,tests/sim/profile/slow,tests/sim/profile/slow.cu)
$(call sim_suite,tests/sim/profile/test_output)
build/sim/tests/sim/profile/test_output.result: build/sim/tests/sim/profile/slow
