LIBRARY_TESTS := tests/sim/libraries/test_libraries
$(call suite,$(LIBRARY_TESTS),$(wildcard tests/sim/libraries/*.cu))
build/gpu/$(LIBRARY_TESTS): private LIBS += -lcublas -lcurand
