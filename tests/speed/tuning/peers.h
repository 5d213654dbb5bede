/* What people would use in place of the lesson's scan. */
#ifndef TESTS_SPEED_TUNING_PEERS_H
#define TESTS_SPEED_TUNING_PEERS_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* CUB's scan, which is also Thrust's. With no `scratch`, it only says how many bytes it needs. */
cudaError_t scan_with_cub(const float *in, float *out, int n, void *scratch, size_t *scratch_bytes);

#ifdef __cplusplus
}
#endif
#endif
