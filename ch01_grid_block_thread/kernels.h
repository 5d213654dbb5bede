/* What kernels.cu offers to C. */
#ifndef CH01_KERNELS_H
#define CH01_KERNELS_H

#include <cuda_runtime.h>
#include <stddef.h>

/* A .cu file is compiled as C++. This gives its functions the names that C looks for. */
#ifdef __cplusplus
extern "C" {
#endif

/* Starts c[i] = a[i] + b[i] on arrays in device memory, in blocks of `threads` threads. It returns
 * the launch's error code at once, and does not wait for the kernel. */
cudaError_t launch_vec_add(const float *a, const float *b, float *c, size_t n, unsigned threads);

#ifdef __cplusplus
}
#endif
#endif
