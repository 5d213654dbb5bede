/* Shims for the loops of small programs. Arrays are in device memory, and single results come
 * back to the host. Counts are below 2^31. */
#ifndef TOOLBOX_SIMULATE_H
#define TOOLBOX_SIMULATE_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Particles on the line from 0 to 1. Those that have left it are dropped from *n. */
typedef struct {
    float x, v;
    int id;
} Particle;

#define TIME_STEP (1.0F / 64) /* a power of two, so that the CPU and the GPU round alike */
#define REACH 0.01F           /* neighbours closer than this collide, if they are approaching */

cudaError_t particle_step(Particle *particles, size_t *n);

/* Moves each x[i] towards the square root of a[i], which must be from 1 to 4. */
cudaError_t descend(float *x, const float *a, size_t n, int steps);

/* y = 2 * x + y, twice over. Both wait until it is done. */
cudaError_t axpy_with_thrust(const float *x, float *y, size_t n);
cudaError_t axpy_with_kernel(const float *x, float *y, size_t n);

/* WRONG on purpose. */
cudaError_t bad_collide(Particle *particles, size_t n);

#ifdef __cplusplus
}
#endif
#endif
