CH03_PARTS := $(wildcard ch03_sync/*.cu) ch03_sync/host_threads.c ch03_sync/sums.c
$(call program,ch03_sync/run,$(sort $(wildcard ch03_sync/*.c) $(CH03_PARTS)))

.PHONY: ch03
ch03: ch03_sync/run ## build chapter 3: threads that work together
