$(call program,ch05_overlap_sort/sort_npy,$(wildcard ch05_overlap_sort/npy/*.c) $(SORT_LIBRARY))
