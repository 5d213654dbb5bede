$(call sim_suite,tests/lessons/test_quotes,tests/lessons/quotes.c)
