SORT_BENCH := $(wildcard tests/speed/sort/*.c tests/speed/sort/*.cu) $(CH05)/experiments/floor.c
$(call binary,gpu,$(CH05)/bench/run,$(SORT_BENCH) $(SORT_LIBRARY))

.PHONY: bench-sort
BENCHMARKS += bench-sort
bench-sort: $(if $(HAVE_GPU),build/gpu/$(CH05)/bench/run)
	@$(or $<,echo 'skipped bench-sort: it needs a GPU')
