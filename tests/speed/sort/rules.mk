SORT_BENCH := $(wildcard tests/speed/sort/*.c tests/speed/sort/*.cu) $(CH05)/experiments/floor.c
$(call binary,gpu,$(CH05)/bench/run,$(SORT_BENCH) $(SORT_LIBRARY))

.PHONY: bench-sort
BENCHMARKS += bench-sort
bench-sort: $(if $(HAVE_GPU),build/gpu/$(CH05)/bench/run)
	@$(or $<,echo 'skipped bench-sort: it needs a GPU')

# The simulator's build of sort_npy sorts on the host, even where there is a GPU.
.PHONY: bench-sort-npy
BENCHMARKS += bench-sort-npy
bench-sort-npy: build/sim/$(CH05)/sort_npy
	@$(or $(PYTHON),$(shell command -v python3),echo skipped with no Python:) \
	    tests/speed/sort/npy_peer.py $<
