$(call suite,tests/sim/graphs/test_graphs,tests/sim/graphs/kernels.cu)
