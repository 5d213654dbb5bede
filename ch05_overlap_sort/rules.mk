CH05 := ch05_overlap_sort
$(call program,$(CH05)/run,$(wildcard $(CH05)/experiments/*.c) $(CH05)/kernels.cu)

.PHONY: ch05
ch05: $(CH05)/run $(CH05)/sort_npy ## build chapter 5: the overlapped sort, and sort_npy
