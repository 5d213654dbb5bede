# What is in host/ goes over every item on the CPU, or handles a signal. It is built by the plain
# compiler for both back ends, so that the simulator's checks do not slow it or watch it.
NPY := ch05_overlap_sort/npy
NPY_HOST := $(call host_objects,$(wildcard $(NPY)/host/*.c $(NPY)/host/*.cpp))

$(call program,ch05_overlap_sort/sort_npy,$(wildcard $(NPY)/*.c) $(SORT_LIBRARY))
$(BACKENDS:%=build/%/ch05_overlap_sort/sort_npy) build/gpu/install/sort_npy: $(NPY_HOST)

build/host/$(NPY)/%.cpp.o: $(NPY)/%.cpp build/host/settings $(THRUST_NEEDS)
	$(call say,host,$<) $(CXX) -std=c++17 -O2 -g -I. $(WARNINGS) \
	    $(addprefix -isystem ,$(filter-out /usr/include,$(THRUST_DIR))) -MMD -MP -c $< -o $@
