/* Lay the particles out so that moving them is quick.
 *
 * `store` has room for the 8 * n floats of n particles, and the order that they lie in is yours to
 * choose. to_store() fills it, and to_structs() gives the particles back. In between, drift() is
 * called at every step of a simulation: it adds vx * dt to x, and likewise for y and z. Every array
 * is on the device, and only drift() may change an array that it reads.
 *
 * The result is right, but an array of structs is slow. For every 32 particles, drift() may move 42
 * sectors in 12 requests. to_store() and to_structs() run once, and are not counted.
 *
 * Your own kernels do all the work, spread over many blocks: see "Graded on counts" in the
 * lesson's README. To check it: make grade EX=t1_struct_of_arrays */
#include "common/errors.h"

enum { THREADS = 256 };

struct Particle {
    float x, y, z, vx, vy, vz, mass, charge;
};

__global__ void copy_particles(const Particle *from, Particle *to, int n)
{
    int i = blockIdx.x * THREADS + threadIdx.x;
    if (i < n) to[i] = from[i];
}

__global__ void drift_kernel(Particle *particles, int n, float dt)
{
    int i = blockIdx.x * THREADS + threadIdx.x;
    if (i >= n) return;
    particles[i].x += particles[i].vx * dt;
    particles[i].y += particles[i].vy * dt;
    particles[i].z += particles[i].vz * dt;
}

/* TODO: choose a better layout, and write the three kernels for it */

extern "C" void to_store(const Particle *particles, float *store, int n)
{
    copy_particles<<<(n + THREADS - 1) / THREADS, THREADS>>>(particles, (Particle *)store, n);
}

extern "C" void drift(float *store, int n, float dt)
{
    drift_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>((Particle *)store, n, dt);
}

extern "C" void to_structs(const float *store, Particle *particles, int n)
{
    copy_particles<<<(n + THREADS - 1) / THREADS, THREADS>>>((const Particle *)store, particles, n);
}
