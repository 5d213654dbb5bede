/* What main.c may call in kernels.cu. Every pointer is to device memory. */
#ifndef CH05_KERNELS_H
#define CH05_KERNELS_H

#include <cuda_runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Sorts the pairs by key, stably. It returns only when they are sorted. */
cudaError_t sort_and_wait(int *keys, int *values, size_t count, cudaStream_t stream);

/* Queues the same sort and returns. `scratch` needs scratch_bytes_for(count) bytes. */
cudaError_t queue_sort(int *keys, int *values, size_t count, void *scratch, size_t scratch_bytes,
                       cudaStream_t stream);
size_t scratch_bytes_for(size_t count);

/* Queues places[i] = i. */
cudaError_t queue_numbering(int *places, size_t count, cudaStream_t stream);

/* Queues to[i] = from[places[i]]. */
cudaError_t queue_gather(int *to, const int *from, const int *places, size_t count,
                         cudaStream_t stream);

#ifdef __cplusplus
}
#endif
#endif
