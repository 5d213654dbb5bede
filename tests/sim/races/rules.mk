$(call sim_suite,tests/sim/races/test_races,tests/sim/races/oracle.c tests/sim/races/program.cu)
$(call sim_suite,tests/sim/races/test_patterns,tests/sim/races/patterns.cu)
$(call sim_suite,tests/sim/races/test_rounds,tests/sim/races/rounds.cu)
