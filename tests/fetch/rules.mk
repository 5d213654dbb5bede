$(call sim_suite,tests/fetch/test_fetch)
