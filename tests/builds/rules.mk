$(call sim_suite,tests/builds/test_env)
