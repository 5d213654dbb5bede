$(call suite,tests/ch01/test_ch01,tests/lessons/lesson.c $(CH01_KERNELS),ch01_grid_block_thread/run)
