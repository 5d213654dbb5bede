CH02_KERNELS := ch02_memcpy/kernels.cu ch02_memcpy/experiments/smooth.cu
$(call chapter,ch02_memcpy)

# The CPU races the GPU here, so let it use its vector instructions.
build/gpu/ch02_memcpy/experiments/arrays.c.o: FLAGS += -Xcompiler -ftree-vectorize

.PHONY: ch02
ch02: ch02_memcpy/main ch02_memcpy/run ## build chapter 2: memory, and what copies cost
