/* Thrust's radix sort and merge of tags, for long rows, made to return without waiting. */
#ifndef OVERLAP_SORT_THRUST_SORT_H
#define OVERLAP_SORT_THRUST_SORT_H

#include "tags.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Device memory for Thrust to work in. */
typedef struct {
    char *memory;
    size_t bytes;
} Scratch;

/* Asks Thrust how much scratch the two sorts below need for up to `count` tags. */
cudaError_t osort_ask_scratch(size_t key_size, size_t count, size_t *bytes);

/* Tags the keys in `part`, and sorts those tags. */
cudaError_t osort_radix_sort(Tags tags, const void *keys, Range part, Scratch scratch,
                             cudaStream_t stream);

/* Parts the rows again after they were sorted all together, by a second sort on the row's number.
 * It is stable, so each row stays in order. The codes are lost. */
cudaError_t osort_regroup(Tags tags, size_t count, size_t row_length, Scratch scratch,
                          cudaStream_t stream);

/* Merges the sorted tags in `second` with the sorted tags before them. Its scratch is only a number
 * for every few thousand tags. */
cudaError_t osort_merge_two(Tags to, Tags from, Range second, Scratch scratch, cudaStream_t stream);

#ifdef __cplusplus
}
#endif

#endif
