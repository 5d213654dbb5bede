CH01 := ch01_grid_block_thread
CH01_KERNELS := $(CH01)/kernels.cu $(wildcard $(CH01)/experiments/*.cu)
$(call chapter,$(CH01))

.PHONY: ch01
ch01: $(CH01)/main $(CH01)/run ## build chapter 1: grids, blocks and threads
