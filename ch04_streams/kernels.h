/* What kernels.cu offers to C. */
#ifndef CH04_KERNELS_H
#define CH04_KERNELS_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Queues out[i] = 2 * in[i] in `stream`, and returns. `out` may be `in`. The kernel stands for real
 * work: it takes at least `ticks` of the GPU's clock. Its grid leaves room for another kernel. */
cudaError_t launch_slow_double(const int *in, int *out, size_t n, long long ticks,
                               cudaStream_t stream);

#ifdef __cplusplus
}
#endif
#endif
