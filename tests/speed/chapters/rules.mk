$(call binary,gpu,tests/speed/chapters/run,$(wildcard $(addprefix tests/speed/chapters/*,.c .cu)) \
    $(CH01_KERNELS) $(CH03_PARTS) $(CH04_PARTS))

.PHONY: bench-chapters
BENCHMARKS += bench-chapters
bench-chapters: $(if $(HAVE_GPU),build/gpu/tests/speed/chapters/run)
	@$(or $<,echo 'skipped bench-chapters: it needs a GPU')
