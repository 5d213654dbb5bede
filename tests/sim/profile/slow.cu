/* Launches the kernel that its argument names. Each is slow for one reason. */
#include <cooperative_groups.h>
#include <string.h>

enum { SIDE = 256 };
static __device__ float in[SIDE * SIDE], out[SIDE * SIDE];

__global__ void by_columns()
{
    out[threadIdx.x * SIDE + blockIdx.x] = in[blockIdx.x * SIDE + threadIdx.x];
}

__global__ void one_field()
{
    out[threadIdx.x] = in[3 * threadIdx.x];
}

__global__ void one_bank()
{
    __shared__ float tile[32][32];
    tile[threadIdx.y][threadIdx.x] = in[threadIdx.y * 32 + threadIdx.x];
    __syncthreads();
    out[threadIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}

__global__ void odd_lanes(int turns)
{
    float x = 1;
    for (int i = 0; threadIdx.x % 2 && i < turns; i++) x = sqrtf(x + 1);
    out[threadIdx.x] = x;
}

__global__ void whole_grid()
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = 1;
    cooperative_groups::this_grid().sync();
    in[i] = out[(i + 32) % SIDE];
}

template <int A, int B> __global__ void pair()
{
    out[threadIdx.x] = A + B;
}

int main(int argc, char **argv)
{
    const char *name = argc > 1 ? argv[1] : "";
    if (strcmp(name, "by_columns") == 0) by_columns<<<SIDE, SIDE>>>();
    if (strcmp(name, "one_field") == 0) one_field<<<1, SIDE>>>();
    if (strcmp(name, "one_bank") == 0) one_bank<<<1, dim3(32, 32)>>>();
    if (strcmp(name, "odd_lanes") == 0) odd_lanes<<<1, SIDE>>>(100);
    if (strcmp(name, "whole_grid") == 0)
        cudaLaunchCooperativeKernel((void *)whole_grid, 4, SIDE / 4, NULL);
    for (int threads = 32; strcmp(name, "pair") == 0 && threads <= 96; threads += 32)
        pair<1, 2><<<1, threads>>>();
    return cudaDeviceSynchronize();
}
