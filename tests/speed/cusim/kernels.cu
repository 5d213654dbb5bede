/* How fast the simulator runs, with every check on: `kernels NAME SIZE` verifies one workload and
 * prints its threads, the real seconds that it took, and the peak MB. numba_peer.py has the same
 * kernels. */
#include "common/errors.h"
#include "common/lab/data.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <vector>

enum { BLOCK = 256, TILE = 16 };

/* The C library's clocks show modelled time here, so ask the operating system itself. */
static double real_seconds()
{
    timespec now;
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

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

static std::vector<int> expected(char kind, const std::vector<int> &a, int side)
{
    std::vector<int> want(a.size());
    for (int i = 0; i < (int)a.size(); i++) {
        if (kind == 'a' || kind == 'o') want[i] = 2 * a[i];
        if (kind == 'r') want[i / BLOCK] += a[i];
        if (kind == 'h') want[a[i]]++;
        for (int k = 0; kind == 'm' && k < side; k++)
            want[i] += a[i / side * side + k] * a[k * side + i % side];
    }
    return want;
}

int main(int argc, char **argv)
{
    if (argc != 3) die("usage: kernels add|reduce|multiply|histogram|operations SIZE");
    char kind = argv[1][0];
    int side = (int)strtol(argv[2], NULL, 10), n = kind == 'm' ? side * side : side;
    size_t bytes = n * sizeof(int);
    std::vector<int> host(n);
    fill_ints(host.data(), n, 0, BLOCK - 1, 1);
    int *a, *b, *out, blocks = (n + BLOCK - 1) / BLOCK;
    CUDA_CHECK(cudaMalloc(&a, bytes));
    CUDA_CHECK(cudaMalloc(&b, bytes));
    CUDA_CHECK(cudaMalloc(&out, bytes));
    for (int *input : {a, b}) CUDA_CHECK(cudaMemcpy(input, host.data(), bytes, cudaMemcpyDefault));
    CUDA_CHECK(cudaMemset(out, 0, bytes));
    std::vector<int> want = expected(kind, host, side);

    double start = real_seconds();
    if (kind == 'a') add<<<blocks, BLOCK>>>(a, b, out, n);
    if (kind == 'r') reduce<<<blocks, BLOCK>>>(a, out, n);
    if (kind == 'm')
        multiply<<<dim3(side / TILE, side / TILE), dim3(TILE, TILE)>>>(a, b, out, side);
    if (kind == 'h') histogram<<<blocks, BLOCK>>>(a, out, n);
    if (kind == 'o') many_operations(a, b, out, n);
    CUDA_CHECK(cudaDeviceSynchronize());
    double seconds = real_seconds() - start;

    CUDA_CHECK(cudaMemcpy(host.data(), out, bytes, cudaMemcpyDefault));
    if (host != want) die("%s gives a wrong result", argv[1]);
    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%d %f %ld\n", n, seconds, usage.ru_maxrss >> 10);
}
