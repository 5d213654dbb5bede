$(call binary,gpu,tests/speed/tuning/run,tests/speed/tuning/main.c tests/speed/tuning/peers.cu \
    $(TUNING_KERNELS) $(TUNING_LIBRARY))
build/gpu/tests/speed/tuning/run: private LIBS += $(CUBLAS_LIBS)

.PHONY: bench-tuning
BENCHMARKS += bench-tuning
bench-tuning: $(if $(HAVE_GPU),build/gpu/tests/speed/tuning/run)
	@$(or $<,echo 'skipped bench-tuning: it needs a GPU')
