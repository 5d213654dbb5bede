CH05 := ch05_overlap_sort
SORT_LIBRARY := $(wildcard $(CH05)/lib/*.c $(CH05)/lib/*.cu)
SORT_LESSON := $(addprefix $(CH05)/,main.c first_sort.c ladder.c job.c floor.c kernels.cu)
SORT_BENCH := $(wildcard $(CH05)/bench/*.c $(CH05)/bench/*.cu) $(CH05)/floor.c

$(call program,$(CH05)/run,$(SORT_LESSON))
$(call program,$(CH05)/sort_npy,$(wildcard $(CH05)/npy/*.c) $(SORT_LIBRARY))
$(call binary,gpu,$(CH05)/bench/run,$(SORT_BENCH) $(SORT_LIBRARY))

.PHONY: ch05 bench-sort
ch05: $(CH05)/run $(CH05)/sort_npy ## build chapter 5: the overlapped sort, and sort_npy

BENCHMARKS += bench-sort
bench-sort: $(if $(HAVE_GPU),build/gpu/$(CH05)/bench/run)
	@$(or $<,echo 'skipped bench-sort: it needs a GPU')
