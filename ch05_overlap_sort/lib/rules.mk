SORT_LIBRARY := $(wildcard ch05_overlap_sort/lib/*.c ch05_overlap_sort/lib/*.cu)
