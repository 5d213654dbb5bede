$(call suite,tests/ch02/test_ch02,tests/lessons/lesson.c $(CH02_KERNELS),ch02_memcpy/run)
