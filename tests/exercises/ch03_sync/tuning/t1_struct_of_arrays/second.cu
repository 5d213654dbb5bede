/* Another way: all the positions, then all the velocities, then the rest. Drifting is then one
 * grid-stride loop over 3 * n floats. */
#include "common/errors.h"

struct Particle {
    float x, y, z, vx, vy, vz, mass, charge;
};

__global__ void split(const Particle *from, float3 *places, float3 *speeds, float *rest, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    Particle p = from[i];
    places[i] = make_float3(p.x, p.y, p.z);
    speeds[i] = make_float3(p.vx, p.vy, p.vz);
    rest[i] = p.mass;
    rest[n + i] = p.charge;
}

__global__ void step(float *places, const float *speeds, int count, float dt)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        places[i] = fmaf(speeds[i], dt, places[i]);
}

__global__ void join(const float3 *places, const float3 *speeds, const float *rest, Particle *to,
                     int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float3 p = places[i], v = speeds[i];
    to[i] = Particle{p.x, p.y, p.z, v.x, v.y, v.z, rest[i], rest[n + i]};
}

extern "C" void to_store(const Particle *particles, float *store, int n)
{
    split<<<n / 128 + 1, 128>>>(particles, (float3 *)store, (float3 *)store + n, store + 6 * n, n);
}

extern "C" void drift(float *store, int n, float dt)
{
    int sms;
    CUDA_CHECK(cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0));
    step<<<sms, 256>>>(store, store + 3 * n, 3 * n, dt);
}

extern "C" void to_structs(const float *store, Particle *particles, int n)
{
    const float3 *places = (const float3 *)store;
    join<<<n / 128 + 1, 128>>>(places, places + n, store + 6 * n, particles, n);
}
