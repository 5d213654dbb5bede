# Finds the compilers, and decides which back ends to build. Each variable can be set on the
# command line: `make NVCC=` ignores an installed toolkit, `make CC=clang` changes the compiler.

ifeq ($(origin CXX),default)
CXX := $(if $(findstring clang,$(CC)),$(subst clang,clang++,$(CC)),c++)
else
CCBIN := -ccbin $(CXX)
endif

NVCC ?= $(or $(shell command -v nvcc),$(wildcard /usr/local/cuda/bin/nvcc))
HAVE_GPU := $(if $(NVCC),$(shell nvidia-smi -L 2>/dev/null | grep -c ^GPU | grep -vx 0))

# Without a GPU to ask, nvcc's default holds PTX, which the driver compiles for any later card.
ARCH ?= $(if $(HAVE_GPU),-arch=native)

BACKENDS := sim $(if $(NVCC),gpu)
DEFAULT_BACKEND := $(lastword $(BACKENDS))

# NVIDIA's installer, Debian and conda each lay a toolkit out differently.
TOOLKIT := $(if $(NVCC),$(abspath $(dir $(realpath $(shell command -v $(NVCC))))..))
TOOLKIT_PARTS := $(if $(NVCC),$(TOOLKIT) $(TOOLKIT)/targets/* $(TOOLKIT)/extras/CUPTI)
in_toolkit = $(firstword $(wildcard $(foreach part,$(TOOLKIT_PARTS),$(addprefix $(part)/,$1))))

CUSIM := build/bin/cusim
WARNINGS := -Wall -Wextra $(if $(WERROR),-Werror)
C_DIALECT := -std=c11 -D_GNU_SOURCE

# cusim takes nvcc's command line, so the back ends differ only in these lines.
sim_COMPILER := $(CUSIM)
sim_NEEDS := build/sim/ready
sim_LINK_NEEDS := build/lib/cusim/runtime.o
gpu_COMPILER := $(NVCC) $(CCBIN) $(ARCH) -lineinfo -Wno-deprecated-gpu-targets \
    $(if $(WERROR),-Werror all-warnings)
gpu_NEEDS := build/gpu/ready

# $(call remember,FILE,TEXT) rewrites FILE only when TEXT changes, so that whatever depends on FILE
# is rebuilt after a change of compiler or flags.
remember = @mkdir -p $(dir $1); echo '$2' | cmp -s - $1 || echo '$2' >$1

.PHONY: always
build/host/settings: always
	$(call remember,$@,$(CC) $(CXX) $(WARNINGS) $(CFLAGS))
build/gpu/settings: always
	$(call remember,$@,$(gpu_COMPILER) $(WARNINGS))

build/gpu/ready: build/gpu/settings
	@mk/check-toolkit $(gpu_COMPILER)
	@touch $@
