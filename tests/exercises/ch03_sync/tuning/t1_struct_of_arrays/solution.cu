/* The store is eight arrays, one for each field. A warp's 32 values of x then
 * fill 4 sectors, where in structs each had a sector to itself. And drift()
 * never fetches the masses and charges, which it does not need. */
#include "common/errors.h"

enum { THREADS = 256, FIELDS = 8, AXES = 3 };

struct Particle {
    float x, y, z, vx, vy, vz, mass, charge;
};

__device__ int place(int field, int i, int n)
{
    return field * n + i;
}

__global__ void to_store_kernel(const float *structs, float *store, int n)
{
    int i = blockIdx.x * THREADS + threadIdx.x;
    if (i >= n) return;
    for (int field = 0; field < FIELDS; field++)
        store[place(field, i, n)] = structs[i * FIELDS + field];
}

__global__ void drift_kernel(float *store, int n, float dt)
{
    int i = blockIdx.x * THREADS + threadIdx.x;
    if (i >= n) return;
    for (int axis = 0; axis < AXES; axis++)
        store[place(axis, i, n)] += store[place(AXES + axis, i, n)] * dt;
}

__global__ void to_structs_kernel(const float *store, float *structs, int n)
{
    int i = blockIdx.x * THREADS + threadIdx.x;
    if (i >= n) return;
    for (int field = 0; field < FIELDS; field++)
        structs[i * FIELDS + field] = store[place(field, i, n)];
}

extern "C" void to_store(const Particle *particles, float *store, int n)
{
    to_store_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>((const float *)particles, store, n);
}

extern "C" void drift(float *store, int n, float dt)
{
    drift_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(store, n, dt);
}

extern "C" void to_structs(const float *store, Particle *particles, int n)
{
    to_structs_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(store, (float *)particles, n);
}
