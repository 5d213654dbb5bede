$(call suite,tests/ch04/test_ch04,tests/lessons/lesson.c $(CH04_PARTS),ch04_streams/run)
$(call sim_suite,tests/ch04/test_overlap,$(CH04_PARTS))
