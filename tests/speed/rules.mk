$(call binary,gpu,tests/speed/chapters,$(wildcard tests/speed/*.c tests/speed/*.cu) \
    $(CH01_KERNELS) $(CH03_PARTS) $(CH04_PARTS))

.PHONY: bench-chapters
BENCHMARKS += bench-chapters
bench-chapters: $(if $(HAVE_GPU),build/gpu/tests/speed/chapters)
	@$(or $<,echo 'skipped bench-chapters: it needs a GPU')
