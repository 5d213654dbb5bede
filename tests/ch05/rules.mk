SORT_TRIAL := tests/ch05/trial.c tests/speed/sort/keys.c $(SORT_LIBRARY)
SORT_THREADS := $(CH05)/lib/pool.c $(CH05)/lib/host_copy.c $(CH05)/lib/cores.c
NPY_FUZZ := tests/ch05/fuzz_header.c $(CH05)/npy/header.c $(CH05)/npy/literal.c

$(call suite,tests/ch05/test_sort,$(SORT_TRIAL))
$(call suite,tests/ch05/test_refusals,$(SORT_TRIAL))
$(call suite,tests/ch05/test_sort_npy,tests/ch05/npy_files.c,$(CH05)/sort_npy)
$(call suite,tests/ch05/test_npy_results,tests/ch05/npy_files.c,$(CH05)/sort_npy)
$(call suite,tests/ch05/test_lesson,$(CH05)/experiments/job.c $(CH05)/kernels.cu,$(CH05)/run)
$(call sim_suite,tests/ch05/test_faults,$(SORT_TRIAL))
$(call sim_suite,tests/ch05/test_threads,$(SORT_THREADS))
$(call sim_suite,tests/ch05/test_cores,$(CH05)/lib/cores.c)
$(call sim_suite,tests/ch05/test_header,$(NPY_FUZZ))

# These two need sanitizer libraries that not every machine has, so `make test` leaves them out.
.PHONY: fuzz-npy race-sort

fuzz-npy: ## fuzz the .npy header parser under sanitizers (needs clang)
	$(call fuzz,$(NPY_FUZZ),-dict=tests/ch05/fuzz_header.dict)

race-sort: $(CHECK_NEEDS) ## run the sort's host threads under ThreadSanitizer
	@mkdir -p build
	$(CC) $(C_DIALECT) -g -O1 -I. -Icusim/include $(CHECK_FLAGS) -fsanitize=thread \
	    tests/ch05/test_threads.c tests/support/main.c common/lab/data.c $(SORT_THREADS) \
	    $(CHECK_LIBS) -lm -lpthread -o build/race-sort
	CK_FORK=no build/race-sort
