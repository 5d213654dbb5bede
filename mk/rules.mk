# How sources become programs. Everything lands in build/sim/ or build/gpu/, under the path of its
# source. A rules.mk calls these, where NAME is a path and SOURCES are .c and .cu files:
#
#   $(call program,NAME,SOURCES)     both back ends, and the copy at NAME that users run
#   $(call chapter,FOLDER)           the programs FOLDER/main and FOLDER/run
#   $(call binary,BACKEND,NAME,SOURCES)      build/BACKEND/NAME alone, as for a benchmark
#   $(call suite,NAME,SOURCES,NEEDS)         NAME.c is a Check suite for both back ends
#   $(call sim_suite,NAME,SOURCES,NEEDS)     the same, for the simulator alone
#   $(call host_objects,SOURCES)             objects of plain C, for a tool that uses no CUDA
#
# NEEDS names the programs that a suite runs. common/ is linked into everything. One target can be
# given more flags through FLAGS and LIBS. A phony target added to BENCHMARKS joins `make bench`.

PROGRAMS :=
OBJECTS :=
RESULTS :=
BENCHMARKS :=

say = @mkdir -p $(@D); echo '  $1 $2';
only = $(if $(ONLY),$(foreach name,$1,$(if $(findstring $(ONLY),$(name)),$(name))),$1)
objects = $(eval OBJECTS += $(2:%=build/$1/%.o))$(2:%=build/$1/%.o)
host_objects = $(call objects,host,$1)

COMPILE = -O2 -I. $(WARNINGS:%=-Xcompiler %) $(FLAGS) -MMD -MP -MF $(@:.o=.d) -c $< -o $@

define backend_rules
build/$1/%.c.o: %.c $($1_NEEDS)
	$$(call say,$1,$$<) $($1_COMPILER) -g $(C_DIALECT:%=-Xcompiler %) $$(COMPILE)
build/$1/%.cu.o: %.cu $($1_NEEDS)
	$$(call say,$1,$$<) $($1_COMPILER) -std=c++17 --extended-lambda $$(COMPILE)
endef
$(foreach backend,$(BACKENDS),$(eval $(call backend_rules,$(backend))))

build/host/%.c.o: %.c build/host/settings
	$(call say,host,$<) $(CC) $(C_DIALECT) -O2 -g -I. $(WARNINGS) $(CFLAGS) $(FLAGS) \
	    -MMD -MP -c $< -o $@

# A GPU program learns here where its twin is, as a path from the folder that it runs in.
gpu_twin = -DTWIN='"$(or $(TWIN),$(shell realpath -m --relative-to=$(dir $1) build/sim/$1))"' \
    common/lab/gpu/twin.c

define binary_rule
build/$1/$2: $(call objects,$1,$3) build/$1/libcommon.a $($1_LINK_NEEDS)
	$$(call say,$1,$2) $($1_COMPILER) $$(call $1_twin,$2) $$(filter build/$1/%.o build/host/%.o,$$^) \
	    build/$1/libcommon.a $$(LIBS) $($1_LIBS) -lm -lpthread -o $$@
endef
binary = $(if $(filter $1,$(BACKENDS)),$(eval $(binary_rule)))

define program_rule
PROGRAMS += $1
$1: build/$(DEFAULT_BACKEND)/$1 build/sim/$1 always
	@cmp -s $$< $$@ || cp -f $$< $$@
endef
program = $(call binary,sim,$1,$2)$(call binary,gpu,$1,$2)$(eval $(program_rule))

# --wrap=main draws common/lab/before_main.c into `main`.
define chapter_rule
$(call program,$1/main,$1/main.c $1/kernels.cu)
$(call program,$1/run,$(wildcard $1/experiments/*.c $1/experiments/*.cu) $1/kernels.cu)
build/sim/$1/main build/gpu/$1/main: private LIBS += -Xlinker --wrap=main
endef
chapter = $(eval $(chapter_rule))

# A suite leaves its counts in a file, which tests/support/tally adds up. With no GPU, nvcc's
# programs only hand over to their twins and take minutes to build, so the suites run the twins.
define suite_rule
$(call binary,$1,$2,$2.c $3 $(TEST_SUPPORT))
RESULTS += $(call only,build/$1/$2.result)
build/$1/$2: private LIBS += $$(CHECK_LIBS)
build/$1/$2.result: build/$1/$2 $(4:%=build/$1/%) $(4:%=build/sim/%) $(if $(HAVE_GPU),$4) always
	@AS_BUILT=$(if $(HAVE_GPU),.,build/sim) tests/support/run-suite $1 $$< $$@
endef
sim_suite = $(eval $(call suite_rule,sim,$1,$2,$3))

# With no GPU, a suite's GPU run is counted as skipped: as many tests as it has on the simulator.
define skipped_suite_rule
RESULTS += $(call only,build/gpu/$1.result)
build/gpu/$1.result: build/sim/$1.result
	@mkdir -p $$(@D); tests/support/skip-suite $$< $$@
endef
gpu_suite = $(eval $(if $(HAVE_GPU),$(call suite_rule,gpu,$1,$2,$3),$(skipped_suite_rule)))
suite = $(sim_suite)$(gpu_suite)
