/* Chapter 2's shims. They return at once, and take any memory that the GPU can reach. */
#ifndef CH02_KERNELS_H
#define CH02_KERNELS_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Replaces each value v with 3 * v + 1: very little work for the bytes that it moves. */
cudaError_t launch_step(unsigned *values, size_t n);

/* out[i] is the weighted sum of in[i - RADIUS] to in[i + RADIUS]. Beyond the ends lie zeros. */
enum { RADIUS = 2, TAPS = 2 * RADIUS + 1 };
cudaError_t set_weights(const float host_weights[TAPS]);
cudaError_t launch_smooth(const float *in, float *out, size_t n);

#ifdef __cplusplus
}
#endif
#endif
