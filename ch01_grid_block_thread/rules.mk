CH01_KERNELS := ch01_grid_block_thread/kernels.cu
$(call program,ch01_grid_block_thread/run,$(wildcard ch01_grid_block_thread/experiments/*.c) $(CH01_KERNELS))

.PHONY: ch01
ch01: ch01_grid_block_thread/run ## build chapter 1: grids, blocks and threads
