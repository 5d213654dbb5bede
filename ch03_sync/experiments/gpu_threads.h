/* The four jobs of host_threads.h, for the GPU. Every pointer is to device memory. Each shim
 * clears what its kernel adds to, launches it, and returns without waiting. */
#ifndef CH03_GPU_THREADS_H
#define CH03_GPU_THREADS_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    int lock;
    unsigned count;
} Counter;

cudaError_t launch_count_with_lock(Counter *counter, size_t n);
cudaError_t launch_count_with_atomic(Counter *counter, size_t n);
cudaError_t launch_largest(const float *values, size_t n, float *largest);
cudaError_t launch_hand_over(const float *in, float *out, size_t n);

#ifdef __cplusplus
}
#endif
#endif
