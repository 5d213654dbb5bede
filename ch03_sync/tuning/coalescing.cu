/* Kernels that use the same number of bytes, and differ only in where a warp's lanes find them. */
#include "pieces.cuh"

__global__ void copy_strided(const float *in, float *out, size_t n, int offset, int stride)
{
    size_t i = global_index();
    if (i < n) out[i] = in[offset + i * stride];
}

/* An array of structs: one lane's mass is a whole struct away from the next lane's. */
__global__ void momentum_of_structs(const Particle *particles, float *out, size_t n)
{
    size_t i = global_index();
    if (i < n) out[i] = particles[i].mass * particles[i].vx;
}

/* A struct of arrays: the masses lie side by side. */
__global__ void momentum_of_arrays(Particles particles, float *out, size_t n)
{
    size_t i = global_index();
    if (i < n) out[i] = particles.mass[i] * particles.vx[i];
}

cudaError_t launch_copy_strided(const float *in, float *out, size_t n, int offset, int stride)
{
    copy_strided<<<blocks_for(n, THREADS), THREADS>>>(in, out, n, offset, stride);
    return cudaGetLastError();
}

cudaError_t launch_momentum_of_structs(const Particle *particles, float *out, size_t n)
{
    momentum_of_structs<<<blocks_for(n, THREADS), THREADS>>>(particles, out, n);
    return cudaGetLastError();
}

cudaError_t launch_momentum_of_arrays(Particles particles, float *out, size_t n)
{
    momentum_of_arrays<<<blocks_for(n, THREADS), THREADS>>>(particles, out, n);
    return cudaGetLastError();
}
