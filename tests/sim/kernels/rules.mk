$(call suite,tests/sim/kernels/test_corners,tests/sim/kernels/corners.cu)

