TOOLBOX := ch05_overlap_sort/toolbox
TOOLBOX_PARTS := $(wildcard $(TOOLBOX)/*.cu) $(TOOLBOX)/reference.c $(CH05)/kernels.cu
$(call program,$(TOOLBOX)/run,$(sort $(wildcard $(TOOLBOX)/*.c) $(TOOLBOX_PARTS)))

.PHONY: toolbox
toolbox: $(TOOLBOX)/run ## build the Thrust toolbox, which follows chapter 5
