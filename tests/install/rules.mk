$(call sim_suite,tests/install/test_install)
build/sim/tests/install/test_install.result: $(INSTALLED)
build/sim/tests/install/test_install.result: export CUDA_LIBRARIES := $(dir $(CUDART))
ifneq ($(or $(HAVE_GPU),$(if $(NVCC),,simulator)),)
build/sim/tests/install/test_install.result: export SORT_CAN_RUN := 1
endif
