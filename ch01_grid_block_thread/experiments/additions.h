/* Four ways to add two arrays in device memory. Each returns without waiting for its kernel. */
#ifndef CH01_ADDITIONS_H
#define CH01_ADDITIONS_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The job c[i] = a[i] + b[i], and the size of the blocks that are to do it. */
typedef struct {
    float *a, *b, *c;
    size_t n;
    unsigned threads;
} Addition;

cudaError_t launch_vec_add_plain(Addition job);
cudaError_t launch_vec_add_strided(Addition job);
cudaError_t launch_vec_add_wide(Addition job); /* refuses arrays not aligned to 16 bytes */

/* A mistake, on purpose: it has no bounds check. */
cudaError_t launch_vec_add_unchecked(Addition job);

#ifdef __cplusplus
}
#endif
#endif
