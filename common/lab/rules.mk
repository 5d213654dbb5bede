# libcommon.a: what the experiments share, and the two files that differ between the back ends.

CUPTI_HEADER := $(call in_toolkit,include/cupti.h)
CUPTI_LIBRARY := $(call in_toolkit,lib64/libcupti.so lib/libcupti.so lib/*-gnu/libcupti.so)
ifneq ($(and $(CUPTI_HEADER),$(CUPTI_LIBRARY)),)
RECORDER := common/lab/gpu/record.c
gpu_LIBS := -L$(dir $(CUPTI_LIBRARY)) -Xlinker -rpath=$(dir $(CUPTI_LIBRARY)) \
    -Xlinker --as-needed -lcupti
build/gpu/$(RECORDER).o: FLAGS := -I$(dir $(CUPTI_HEADER))
else
RECORDER := common/lab/gpu/record_nothing.c
endif

# Under another name its lines are not taken for the reader's, so a report's calls end at main().
build/sim/common/lab/before_main.c.o: FLAGS := -Xcompiler -fdebug-prefix-map=common/lab=hidden

COMMON := $(wildcard common/lab/*.c)
build/gpu/libcommon.a: $(call objects,gpu,$(COMMON) common/lab/gpu/backend.c $(RECORDER))
build/sim/libcommon.a: $(call objects,sim,$(COMMON) common/lab/sim/backend.c \
    common/lab/sim/record.c)

build/%/libcommon.a:
	@rm -f $@; $(AR) rcs $@ $^
