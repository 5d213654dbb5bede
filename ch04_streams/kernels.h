/* Chapter 4's shims. Each queues one kernel in `stream`, and returns without waiting. */
#ifndef CH04_KERNELS_H
#define CH04_KERNELS_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* out[i] = 2 * in[i], where `out` may be `in`. It stands for real work: it takes at least `ticks`
 * of the GPU's clock, and uses a small grid, which leaves room for another kernel. */
cudaError_t launch_slow_double(const int *in, int *out, size_t n, long long ticks,
                               cudaStream_t stream);

/* c = a * b and c = a + b, for square matrices that are stored row by row. */
cudaError_t launch_multiply(const int *a, const int *b, int *c, unsigned side, cudaStream_t stream);
cudaError_t launch_add(const int *a, const int *b, int *c, unsigned side, cudaStream_t stream);

#ifdef __cplusplus
}
#endif
#endif
