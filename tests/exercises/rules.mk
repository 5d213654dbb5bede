# The proof that the exercises grade rightly. It never reads the learner's files.

# test_answers runs once for each lesson, under that lesson's name, so that they share the cores.
PROOF := build/sim/tests/exercises
PROOF_RESULTS := $(patsubst %/,build/sim/%.result,$(sort $(dir $(EXERCISE_FOLDERS))))
RESULTS += $(call only,$(PROOF_RESULTS))
$(call binary,sim,tests/exercises/test_answers,tests/exercises/test_answers.c $(TEST_SUPPORT))
$(PROOF)/test_answers: private LIBS += $(CHECK_LIBS)
$(PROOF_RESULTS): $(PROOF)/%.result: $(PROOF)/test_answers always
	@install -D $< $(PROOF)/$*.suite
	@LESSON=$* tests/support/run-suite sim $(PROOF)/$*.suite $@

$(PROOF_RESULTS): grader

$(foreach folder,$(EXERCISE_FOLDERS),$(foreach answer,solution second starter, \
    $(eval $(call on_gpu,$(folder)/$(answer),$(folder)/$(answer).cu,$(folder)))))
$(call sim_suite,tests/exercises/test_on_gpu)
ifneq ($(HAVE_GPU),)
$(PROOF)/test_on_gpu.result: $(EXERCISE_FOLDERS:%=build/gpu/%/solution)
$(PROOF)/test_on_gpu.result: export SOLUTIONS_ON_GPU := 1
endif
