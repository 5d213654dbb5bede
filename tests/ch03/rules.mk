$(call suite,tests/ch03/test_ch03,tests/lessons/lesson.c $(CH03_PARTS),ch03_sync/run)
