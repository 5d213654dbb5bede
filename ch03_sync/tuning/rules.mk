TUNING := ch03_sync/tuning
TUNING_KERNELS := $(wildcard $(TUNING)/*.cu)
TUNING_SOURCES := $(filter-out %/no_library.c,$(wildcard $(TUNING)/*.c)) $(TUNING_KERNELS)

# The product is shown beside cuBLAS where the toolkit has it.
CUBLAS_HEADER := $(call in_toolkit,include/cublas_v2.h)
CUBLAS_LIBRARY := $(call in_toolkit,lib64/libcublas.so lib/libcublas.so lib/*-gnu/libcublas.so)
ifneq ($(and $(CUBLAS_HEADER),$(CUBLAS_LIBRARY)),)
TUNING_LIBRARY := $(TUNING)/gpu/cublas.c
CUBLAS_LIBS := -L$(dir $(CUBLAS_LIBRARY)) -Xlinker -rpath=$(dir $(CUBLAS_LIBRARY)) -lcublas
else
TUNING_LIBRARY := $(TUNING)/no_library.c
endif

$(call binary,sim,$(TUNING)/run,$(TUNING_SOURCES) $(TUNING)/sim/counts.c $(TUNING)/no_library.c)
$(call binary,gpu,$(TUNING)/run,$(TUNING_SOURCES) $(TUNING)/gpu/counts.c $(TUNING_LIBRARY))
build/gpu/$(TUNING)/run: private LIBS += $(CUBLAS_LIBS)
$(eval $(call program_rule,$(TUNING)/run))

.PHONY: tuning
tuning: $(TUNING)/run ## build the lesson on making a kernel fast, which follows chapter 3
