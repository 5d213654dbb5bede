$(call sim_suite,tests/lessons/test_quotes,tests/lessons/quotes.c)
$(call sim_suite,tests/lessons/test_debugging)
$(call sim_suite,tests/lessons/test_programs,tests/lessons/breakages.c)
$(call sim_suite,tests/lessons/test_comparisons,tests/lessons/lesson.c, \
    $(filter-out %/tuning/run,$(filter ch0%/main ch0%/run,$(PROGRAMS))))

build/sim/tests/lessons/test_programs.result: $(CH01)/main $(CH01)/run
build/sim/tests/lessons/test_programs.result: export TESTED_NVCC := $(if $(NVCC),$(NVCC) $(CCBIN))
build/sim/tests/lessons/test_programs.result: export TESTED_GPU := $(HAVE_GPU)
