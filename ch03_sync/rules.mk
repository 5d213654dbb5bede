CH03_PARTS := ch03_sync/kernels.cu $(wildcard ch03_sync/experiments/*.cu) \
    ch03_sync/experiments/host_threads.c ch03_sync/experiments/sums.c
$(call chapter,ch03_sync)

.PHONY: ch03
ch03: ch03_sync/main ch03_sync/run ## build chapter 3: threads that work together
