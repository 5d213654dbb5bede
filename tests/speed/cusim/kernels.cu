/* The workloads on cusim. kernels.cl has the same kernels. */
#include "common/errors.h"
#include "workload.h"

static __global__ void add(const int *a, const int *b, int *sums, int n)
{
    int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    if (i < n) sums[i] = a[i] + b[i];
}

static __global__ void reduce(const int *a, int *sums, int n)
{
    __shared__ int part[BLOCK];
    int t = (int)threadIdx.x, i = (int)blockIdx.x * BLOCK + t;
    part[t] = i < n ? a[i] : 0;
    __syncthreads();
    for (int half = BLOCK / 2; half > 0; half /= 2) {
        if (t < half) part[t] += part[t + half];
        __syncthreads();
    }
    if (t == 0) sums[blockIdx.x] = part[0];
}

static __global__ void multiply(const int *a, const int *b, int *product, unsigned side)
{
    __shared__ int left[TILE][TILE], right[TILE][TILE];
    unsigned x = threadIdx.x, y = threadIdx.y;
    unsigned column = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;
    int sum = 0;
    for (unsigned at = 0; at < side; at += TILE) {
        left[y][x] = a[row * side + at + x];
        right[y][x] = b[(at + y) * side + column];
        __syncthreads();
        for (int k = 0; k < TILE; k++) sum += left[y][k] * right[k][x];
        __syncthreads();
    }
    product[row * side + column] = sum;
}

static __global__ void histogram(const int *a, int *bins, int n)
{
    int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    if (i < n) atomicAdd(&bins[a[i]], 1);
}

/* One element at a time, over four streams, with no wait until the end. */
static void many_operations(const int *a, const int *b, int *sums, int operations)
{
    cudaStream_t streams[4];
    for (cudaStream_t &stream : streams) CUDA_CHECK(cudaStreamCreate(&stream));
    for (int i = 0; i < operations; i++)
        add<<<1, 1, 0, streams[i % 4]>>>(a + i, b + i, sums + i, 1);
    for (cudaStream_t stream : streams) CUDA_CHECK(cudaStreamDestroy(stream));
}

static int *upload(const int *values, size_t bytes)
{
    int *device;
    CUDA_CHECK(cudaMalloc(&device, bytes));
    CUDA_CHECK(cudaMemcpy(device, values, bytes, cudaMemcpyDefault));
    return device;
}

double run_workload(const Workload *work)
{
    int n = work->count, blocks = (n + BLOCK - 1) / BLOCK, tiles = work->side / TILE;
    size_t bytes = n * sizeof(int);
    int *a = upload(work->a, bytes), *b = upload(work->b, bytes), *out = upload(work->out, bytes);

    double start = real_seconds();
    if (work->kind == ADD) add<<<blocks, BLOCK>>>(a, b, out, n);
    if (work->kind == REDUCE) reduce<<<blocks, BLOCK>>>(a, out, n);
    if (work->kind == MULTIPLY)
        multiply<<<dim3(tiles, tiles), dim3(TILE, TILE)>>>(a, b, out, work->side);
    if (work->kind == HISTOGRAM) histogram<<<blocks, BLOCK>>>(a, out, n);
    for (int i = 0; work->kind == REPEAT && i < 100; i++) add<<<blocks, BLOCK>>>(a, b, out, n);
    if (work->kind == OPERATIONS) many_operations(a, b, out, n);
    CUDA_CHECK(cudaDeviceSynchronize());
    double seconds = real_seconds() - start;

    CUDA_CHECK(cudaMemcpy(work->out, out, bytes, cudaMemcpyDefault));
    return seconds;
}
