CH04_PARTS := ch04_streams/kernels.cu \
    $(addprefix ch04_streams/experiments/,rig.c overlaps.c events.c product.c graphs.c matrices.cu)
$(call chapter,ch04_streams)

.PHONY: ch04
ch04: ch04_streams/main ch04_streams/run ## build chapter 4: streams, events and overlap
