/* What kernels.cu offers to C. */
#ifndef CH02_KERNELS_H
#define CH02_KERNELS_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Starts replacing each value v with 3 * v + 1, which is very little work for the bytes that it
 * moves. `values` may be in any memory that the GPU can reach. */
cudaError_t launch_step(unsigned *values, size_t n);

#ifdef __cplusplus
}
#endif
#endif
