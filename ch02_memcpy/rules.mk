CH02_KERNELS := ch02_memcpy/kernels.cu
$(call program,ch02_memcpy/run,$(wildcard ch02_memcpy/*.c) $(CH02_KERNELS))

.PHONY: ch02
ch02: ch02_memcpy/run ## chapter 2: memory, and what copies cost
