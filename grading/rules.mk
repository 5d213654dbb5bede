# The grader, and the kit that it builds answers with. docs/exercises.md is the manual.
# No rule here writes to a learner's file, and only `make gpu` depends on one.

EXERCISE_FOLDERS := $(patsubst %/check.c,%,$(sort \
    $(wildcard tests/exercises/*/*/check.c tests/exercises/*/*/*/check.c)))
harness = $(wildcard grading/harness/*.c grading/harness/$1/*.c)
GRADER_KIT := build/grading/kit

GRADER_OBJECTS := $(call host_objects,common/lab/escape.c \
    $(filter-out grading/tool/grade%,$(wildcard grading/tool/*.c)))
build/bin/grade: $(call host_objects,grading/tool/grade.c) $(GRADER_OBJECTS)
build/bin/grade-others: $(call host_objects,grading/tool/grade_others.c) $(GRADER_OBJECTS)
build/bin/grade build/bin/grade-others:
	$(call say,host,$@) $(CC) $(CFLAGS) $^ -pthread -o $@

CHECK_USERS := $(foreach backend,$(BACKENDS),$(patsubst %,build/$(backend)/%.o,\
    $(call harness,$(backend)) $(EXERCISE_FOLDERS:%=%/check.c)))
build/sim/grading/%.o build/gpu/grading/%.o: FLAGS += $(CHECK_FLAGS)
$(CHECK_USERS): | $(CHECK_NEEDS)

$(GRADER_KIT)/libharness.a: $(call objects,sim,$(call harness,sim))
	@mkdir -p $(@D); rm -f $@; $(AR) rcs $@ $^

# The names that an answer may not use, as patterns: the harness's, the simulator's log, Check's,
# and the ways to change the simulator's settings.
$(GRADER_KIT)/reserved: $(GRADER_KIT)/libharness.a cusim/include/cusim.h
	@{ nm -P -g --defined-only $< | awk 'NF > 2 { print $$1 }'; \
	   sed -n 's/^[a-zA-Z].* \(cusim_[a-z_]*\)(.*/\1/p' cusim/include/cusim.h; \
	   echo '(_?ck|srunner|tcase|suite|send|receive|tr|check|timeline|record)_.*'; \
	   echo '(set|unset|put|clear)env|_*environ'; } >$@

$(GRADER_KIT)/ready: $(GRADER_KIT)/reserved build/sim/libcommon.a build/sim/ready common/errors.h \
    grading/build-answer $(sim_LINK_NEEDS)
	@mkdir -p $(@D)/include/common
	@cp common/errors.h $(@D)/include/common/
	@cp build/sim/libcommon.a $(@D)/
	@echo '$(CHECK_LIBS)' >$(@D)/libraries
	@touch $@

# $(call on_gpu,PROGRAM,ANSWER,FOLDER) builds an answer with its checks, for a GPU.
define on_gpu
$(call binary,gpu,$1,$2 $3/check.c $(call harness,gpu))
build/gpu/$1: private LIBS += $$(CHECK_LIBS)
endef

# An exercise's entry points are the extern "C" functions of its starter.
define exercise_rules
$(GRADER_KIT)/ready: $(GRADER_KIT)/$2.o $(GRADER_KIT)/$2.entries
$(GRADER_KIT)/$2.o: $(call objects,sim,$1/check.c)
	@mkdir -p $$(@D); cp $$< $$@
$(GRADER_KIT)/$2.entries: $1/starter.cu
	@mkdir -p $$(@D); sed -n 's/^extern "C" [^(]*[ *]\([A-Za-z0-9_]*\)(.*/\1/p' $$< >$$@
$(call on_gpu,grading/$2,$(dir $(1:tests/exercises/%=%))exercises/$2.cu,$1)
endef
$(foreach folder,$(EXERCISE_FOLDERS),$(eval $(call exercise_rules,$(folder),$(notdir $(folder)))))

# `make objects` compiles this whole list, and must not depend on a learner's files.
OBJECTS := $(foreach object,$(OBJECTS), \
    $(if $(filter build/gpu/ch%/exercises/,$(dir $(object))),,$(object)))

.PHONY: grader grade list watch hint reset gpu handout gradescope grade-class

grader: build/bin/grade build/bin/grade-others $(GRADER_KIT)/ready

grade: grader ## grade your exercises; EX=NAME shows one in detail
	@build/bin/grade

# TAP must be alone on standard output, so the build says nothing.
ifneq ($(TAP),)
say = @mkdir -p $(@D);
endif

list: build/bin/grade ## list the exercises
	@build/bin/grade --list | awk '{ printf "%-26s %s\n", $$1, $$2 }'

watch: grader ## regrade the current exercise each time you save it
	@grading/coach watch

hint: build/bin/grade ## show the next hint for EX=NAME
	@grading/coach hint

reset: build/bin/grade ## bring back the starter of EX=NAME, keeping a copy of your work
	@grading/coach reset

gpu: build/bin/grade ## run EX=NAME on a real GPU, and time it
	@$(if $(HAVE_GPU),,echo 'error: this needs a GPU and nvcc. `make grade` needs neither.' >&2; exit 2)
	@MAKE='$(MAKE)' grading/coach gpu

handout: build/bin/grade ## pack the course for students, with no solutions; EX=... chooses
	@grading/pack handout build/handout.tar.gz

gradescope: build/bin/grade ## pack an autograder for Gradescope; EX=... chooses
	@grading/pack gradescope build/gradescope.zip

grade-class: grader ## grade a folder of students' folders: SUBMISSIONS=FOLDER
	@grading/grade-class "$${SUBMISSIONS:-}" "$${GRADES:-}"
