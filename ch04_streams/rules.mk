CH04_PARTS := $(addprefix ch04_streams/,kernels.cu rig.c overlaps.c events.c product.c)
$(call program,ch04_streams/run,$(sort $(wildcard ch04_streams/*.c) $(CH04_PARTS)))

.PHONY: ch04
ch04: ch04_streams/run ## build chapter 4: streams, events and overlap
