# `cusim --env`: the scripts that make cusim's folder look like a CUDA toolkit to a build.

build/sim/ready: | $(SIM_HOME)/env

$(SIM_HOME)/env: $(wildcard cusim/toolkit/*)
	@cusim/toolkit/lay-out $(@D)
