/* Whole programs' inner loops, written as a few Thrust calls. */
#include "simulate.h"

#include "ch05_overlap_sort/lib/thrust_glue.cuh"

#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/remove.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

using osort::exception_as_error;

/* Equal masses that collide swap their velocities. */
__host__ __device__ static void collide(Particle *left, Particle *right)
{
    if (right->x - left->x >= REACH || left->v <= right->v) return;
    float v = left->v;
    left->v = right->v;
    right->v = v;
}

cudaError_t particle_step(Particle *particles, size_t *n)
try {
    auto has_left = [] __host__ __device__(Particle p) { return p.x < 0 || p.x >= 1; };
    Particle *end = thrust::remove_if(thrust::device, particles, particles + *n, has_left);
    *n = end - particles;

    auto in_order = [] __host__ __device__(Particle p, Particle q) {
        return p.x < q.x || (p.x == q.x && p.id < q.id);
    };
    thrust::sort(thrust::device, particles, end, in_order);

    /* Pairs (0,1), (2,3), ... and then (1,2), (3,4), ...: no particle is in two pairs at once. */
    for (size_t first = 0; first < 2 && first < *n; first++) {
        auto collide_pair = [=] __host__ __device__(size_t pair) {
            collide(&particles[first + 2 * pair], &particles[first + 2 * pair + 1]);
        };
        thrust::counting_iterator<size_t> pair(0);
        thrust::for_each(thrust::device, pair, pair + (*n - first) / 2, collide_pair);
    }

    auto move = [] __host__ __device__(Particle & p) { p.x += p.v * TIME_STEP; };
    thrust::for_each(thrust::device, particles, end, move);
    return cudaSuccess;
} catch (...) {
    return exception_as_error();
}

/* WRONG on purpose: particle i is in pair i - 1 and in pair i, which run at the same time. */
cudaError_t bad_collide(Particle *particles, size_t n)
try {
    auto collide_next = [=] __host__ __device__(size_t i) {
        collide(&particles[i], &particles[i + 1]);
    };
    thrust::counting_iterator<size_t> index(0);
    if (n > 1) thrust::for_each(thrust::device, index, index + (n - 1), collide_next);
    return cudaSuccess;
} catch (...) {
    return exception_as_error();
}

/* (x*x - a)^2 / 4 is least where x is the square root of a, and its slope is x * (x*x - a). */
cudaError_t descend(float *x, const float *a, size_t n, int steps)
try {
    const float rate = 0.1F;
    auto downhill = [=] __host__ __device__(float guess, float square) {
        return guess - rate * guess * (guess * guess - square);
    };
    for (int step = 0; step < steps; step++)
        thrust::transform(thrust::device, x, x + n, a, x, downhill);
    return cudaSuccess;
} catch (...) {
    return exception_as_error();
}

cudaError_t axpy_with_thrust(const float *x, float *y, size_t n)
try {
    auto twice_plus = [] __host__ __device__(float p, float q) { return 2 * p + q; };
    thrust::transform(thrust::device, x, x + n, y, y, twice_plus);
    return cudaSuccess;
} catch (...) {
    return exception_as_error();
}

__global__ void axpy(const float *x, float *y, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = 2 * x[i] + y[i];
}

cudaError_t axpy_with_kernel(const float *x, float *y, size_t n)
{
    if (n == 0) return cudaSuccess;
    axpy<<<(n + 255) / 256, 256>>>(x, y, n);
    cudaError_t status = cudaGetLastError();
    return status == cudaSuccess ? cudaStreamSynchronize(0) : status;
}
