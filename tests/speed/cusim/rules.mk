$(call binary,sim,tests/speed/cusim/kernels,tests/speed/cusim/main.c tests/speed/cusim/kernels.cu)

# The peer needs Debian's oclgrind and ocl-icd-opencl-dev, and is left out without them.
OCLGRIND_PEER := build/host/tests/speed/cusim/opencl
$(OCLGRIND_PEER): $(call host_objects,tests/speed/cusim/main.c tests/speed/cusim/opencl.c)
	$(call say,host,$@) $(CC) $^ -lOpenCL -o $@

BENCHMARKS += bench-cusim
.PHONY: bench-cusim
bench-cusim: build/sim/tests/speed/cusim/kernels
	@if command -v oclgrind >/dev/null; then $(MAKE) $(OCLGRIND_PEER) || true; fi
	@tests/speed/cusim/run
