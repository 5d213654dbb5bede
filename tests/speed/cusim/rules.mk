$(call binary,sim,tests/speed/cusim/kernels,tests/speed/cusim/kernels.cu)
BENCHMARKS += bench-cusim
.PHONY: bench-cusim
bench-cusim: build/sim/tests/speed/cusim/kernels
	@tests/speed/cusim/run
