# Check, and the Thrust that the simulator runs. The machine's own copy is used where there is one.
# Otherwise the distribution's package is unpacked into build/deps/, which needs no root.

build/deps/check/fetched:
	@mk/fetch-package $(@D) check
build/deps/thrust/fetched:
	@mk/fetch-package $(@D) libthrust-dev

ifeq ($(shell $(CC) -E -include check.h -x c /dev/null >/dev/null 2>&1 && echo found),found)
CHECK_LIBS := $(filter-out -pthread,$(shell pkg-config --libs check 2>/dev/null || \
    echo -lcheck_pic -lsubunit -lrt))
else
CHECK_NEEDS := build/deps/check/fetched
CHECK_FLAGS := -isystem build/deps/check/usr/include
CHECK_LIBS := $(addprefix build/deps/check/usr/lib/*/,libcheck_pic.a libsubunit.a) -lrt
endif

# THRUST_DIR is the folder that holds thrust/.
THRUST_DIR ?= $(patsubst %/thrust/version.h,%,$(or \
    $(call in_toolkit,include/cccl/thrust/version.h include/thrust/version.h), \
    $(wildcard /usr/include/thrust/version.h)))
ifeq ($(THRUST_DIR),)
override THRUST_DIR := build/deps/thrust/usr/include
THRUST_NEEDS := build/deps/thrust/fetched
endif
