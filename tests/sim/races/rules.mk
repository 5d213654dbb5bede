$(call sim_suite,tests/sim/races/test_races,tests/sim/races/oracle.c tests/sim/races/program.cu)
