/* What kernels.cu offers to C. */
#ifndef CH03_KERNELS_H
#define CH03_KERNELS_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The threads in a block. The tree halves this at each level, so it is a power of two. */
enum { THREADS = 1024 };

/* Both start adding the values to *total, and return at once. Every pointer is to device memory. */
cudaError_t launch_sum_atomic(const float *values, size_t n, float *total);
cudaError_t launch_sum_tree(const float *values, size_t n, float *total);

#ifdef __cplusplus
}
#endif
#endif
