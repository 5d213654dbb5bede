CH04_PARTS := ch04_streams/kernels.cu \
    $(addprefix ch04_streams/experiments/,rig.c overlaps.c events.c product.c)
$(call program,ch04_streams/run,$(sort $(wildcard ch04_streams/experiments/*.c) $(CH04_PARTS)))

.PHONY: ch04
ch04: ch04_streams/run ## build chapter 4: streams, events and overlap
