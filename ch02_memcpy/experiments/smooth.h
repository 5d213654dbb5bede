/* out[i] is the weighted sum of in[i - RADIUS] to in[i + RADIUS]. Beyond the ends lie zeros. */
#ifndef CH02_SMOOTH_H
#define CH02_SMOOTH_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { RADIUS = 2, TAPS = 2 * RADIUS + 1 };

cudaError_t set_weights(const float host_weights[TAPS]);
cudaError_t launch_smooth(const float *in, float *out, size_t n);

#ifdef __cplusplus
}
#endif
#endif
