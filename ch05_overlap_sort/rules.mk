CH05 := ch05_overlap_sort
$(call chapter,$(CH05))

.PHONY: ch05
ch05: $(CH05)/main $(CH05)/run $(CH05)/sort_npy ## build chapter 5: the overlapped sort, and sort_npy
