/* The library's own kernels for sorting tags. A segment is a sorted stretch of a row. */
#ifndef OVERLAP_SORT_MERGE_SORT_H
#define OVERLAP_SORT_MERGE_SORT_H

#include "tags.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { TILE = 1024 }; /* the tags that one block sorts in shared memory */

/* Tags `count` keys, and leaves each row as segments of TILE tags. */
cudaError_t osort_sort_tiles(Tags tags, const void *keys, size_t count, size_t row_length,
                             cudaStream_t stream);

/* Merges each row's segments two by two. */
cudaError_t osort_merge(Tags to, Tags from, size_t count, size_t row_length, size_t segment_length,
                        cudaStream_t stream);

/* Merges the segments before and after `split`, of `count` tags in all. Writes only the range
 * `part` of the result, as sorted keys and their indices. */
cudaError_t osort_merge_keys(Move keys, uint32_t *indices, Tags from, Range part, size_t count,
                             size_t split, cudaStream_t stream);

#ifdef __cplusplus
}
#endif

#endif
