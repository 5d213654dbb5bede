$(call suite,tests/sim/kernels/test_corners,tests/sim/kernels/corners.cu)
$(call sim_suite,tests/sim/kernels/test_repeats,tests/sim/kernels/repeats.cu)

$(call binary,sim,tests/sim/kernels/trouble,tests/sim/kernels/trouble.cu)
$(call sim_suite,tests/sim/kernels/test_trouble)
build/sim/tests/sim/kernels/test_trouble.result: build/sim/tests/sim/kernels/trouble
