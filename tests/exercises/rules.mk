# The proof that the exercises grade rightly, and the tests of the grader. None of them reads the
# learner's files.

$(call sim_suite,tests/exercises/test_cheats)
$(call sim_suite,tests/exercises/test_learner)
$(call sim_suite,tests/exercises/test_instructor)

# test_answers runs once for each chapter, under that chapter's name, so that they share the cores.
PROOF := build/sim/tests/exercises
PROOF_RESULTS := $(patsubst %/,build/sim/%.result,$(sort $(dir $(EXERCISE_FOLDERS))))
RESULTS += $(call only,$(PROOF_RESULTS))
$(call binary,sim,tests/exercises/test_answers,tests/exercises/test_answers.c $(TEST_SUPPORT))
$(PROOF)/test_answers: private LIBS += $(CHECK_LIBS)
$(PROOF_RESULTS): $(PROOF)/%.result: $(PROOF)/test_answers always
	@cp $< $(PROOF)/$*.suite
	@CHAPTER=$* tests/support/run-suite sim $(PROOF)/$*.suite $@

$(PROOF_RESULTS) $(patsubst %,$(PROOF)/test_%.result,cheats learner instructor): grader

$(foreach folder,$(EXERCISE_FOLDERS),$(foreach answer,solution second starter, \
    $(eval $(call on_gpu,$(folder)/$(answer),$(folder)/$(answer).cu,$(folder)))))
$(call sim_suite,tests/exercises/test_on_gpu)
ifneq ($(HAVE_GPU),)
$(PROOF)/test_on_gpu.result: $(EXERCISE_FOLDERS:%=build/gpu/%/solution)
$(PROOF)/test_on_gpu.result: export SOLUTIONS_ON_GPU := 1
endif
