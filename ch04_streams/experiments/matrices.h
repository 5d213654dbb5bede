/* c = a * b and c = a + b, for square matrices that are stored row by row. Each queues one kernel
 * in `stream`, and returns without waiting. */
#ifndef CH04_MATRICES_H
#define CH04_MATRICES_H

#include <cuda_runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

cudaError_t launch_multiply(const int *a, const int *b, int *c, unsigned side, cudaStream_t stream);
cudaError_t launch_add(const int *a, const int *b, int *c, unsigned side, cudaStream_t stream);

#ifdef __cplusplus
}
#endif
#endif
