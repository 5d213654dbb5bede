/* Moving values by their indices. Every pointer is to device memory, and `count` is at least 1. */
#ifndef CH05_GATHER_H
#define CH05_GATHER_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Queues indices[i] = i. */
cudaError_t queue_numbering(int *indices, size_t count, cudaStream_t stream);

/* Queues to[i] = from[indices[i]]. */
cudaError_t queue_gather(int *to, const int *from, const int *indices, size_t count,
                         cudaStream_t stream);

#ifdef __cplusplus
}
#endif
#endif
