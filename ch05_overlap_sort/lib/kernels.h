/* The device side of the sort, callable from C. Each function only queues work on its stream.
 *
 * Keys and values are never sorted themselves. The kernels sort tags, each a key's code and the
 * place that the key came from, and a gather then fetches keys and values by those places. So
 * values may have any size, and keys keep every bit. */
#ifndef OVERLAP_SORT_KERNELS_H
#define OVERLAP_SORT_KERNELS_H

#include "key_code.h"

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { TILE = 1024 }; /* the tags that one block sorts in shared memory */

typedef struct {
    KeyFormat format;
    void *codes;
    uint32_t *places;
} Tags;

/* The items from `first` up to, but not including, `end`. */
typedef struct {
    size_t first, end;
} Range;

/* Device memory for Thrust to work in. */
typedef struct {
    char *memory;
    size_t bytes;
} Scratch;

/* Two arrays, aligned to 16 bytes, of items of `size` bytes. */
typedef struct {
    void *to;
    const void *from;
    size_t size;
} Move;

/* Tags `count` keys, and leaves each row as sorted runs of TILE tags. */
cudaError_t osort_sort_tiles(Tags tags, const void *keys, size_t count, size_t row_length,
                             cudaStream_t stream);

/* Merges each row's sorted runs two by two. */
cudaError_t osort_merge(Tags to, Tags from, size_t count, size_t row_length, size_t run_length,
                        cudaStream_t stream);

/* Merges the runs before and after `split`, of `count` tags in all. Writes only the range `part` of
 * the result, as sorted keys and their places. */
cudaError_t osort_merge_keys(Move keys, uint32_t *places, Tags from, Range part, size_t count,
                             size_t split, cudaStream_t stream);

/* Merges the run `second` with the run before it. Thrust's merge cannot be done in parts, but is
 * several times faster on long runs. */
cudaError_t osort_merge_two(Tags to, Tags from, Range second, Scratch scratch, cudaStream_t stream);

/* Tags the keys in `part`, and sorts those tags with Thrust. */
cudaError_t osort_radix_sort(Tags tags, const void *keys, Range part, Scratch scratch,
                             cudaStream_t stream);

/* Parts the rows again after they were sorted all together, by a second sort on the row's number.
 * It is stable, so each row stays in order. The codes are lost. */
cudaError_t osort_regroup(Tags tags, size_t count, size_t row_length, Scratch scratch,
                          cudaStream_t stream);

/* For one move or two: to[i] = from[places[i]] for each i in `part`. With no places, a copy. */
cudaError_t osort_gather(const Move *moves, int count, const uint32_t *places, Range part,
                         cudaStream_t stream);

#ifdef __cplusplus
}

enum { BLOCK = 256 };

static inline unsigned blocks_for(size_t items, size_t per_block)
{
    return (unsigned)((items + per_block - 1) / per_block);
}
#endif

#endif
