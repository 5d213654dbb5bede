/* Atomics, shuffles and barriers. */
#include "card.h"

__global__ void add_to_one_float(const float *in, float *sum)
{
    atomicAdd(sum, in[INDEX]);
}
__global__ void add_to_one_int(const unsigned *in, unsigned *sum)
{
    atomicAdd(sum, in[INDEX]);
}
__global__ void max_of_one_int(const unsigned *in, unsigned *most)
{
    atomicMax(most, in[INDEX]);
}
__global__ void add_by_blocks(const float *in, float *sums)
{
    atomicAdd(&sums[blockIdx.x], in[INDEX]);
}
__global__ void add_side_by_side(const float *in, float *sums)
{
    atomicAdd(&sums[INDEX], in[INDEX]);
}
__global__ void few_bins(const unsigned *in, unsigned *bins)
{
    atomicAdd(&bins[in[INDEX] % 256], 1);
}
__global__ void many_bins(const unsigned *in, unsigned *bins)
{
    atomicAdd(&bins[in[INDEX] % 65536], 1);
}

template <class T>
__device__ void count_in_shared(const unsigned *in, T *bins, unsigned kinds, T step)
{
    __shared__ T mine[BLOCK];
    mine[threadIdx.x] = 0;
    __syncthreads();
    for (int i = INDEX; i < N; i += gridDim.x * blockDim.x) atomicAdd(&mine[in[i] % kinds], step);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], mine[threadIdx.x]);
}
__global__ void shared_bins(const unsigned *in, unsigned *bins)
{
    count_in_shared(in, bins, 256, 1U);
}
__global__ void shared_one_bin(const unsigned *in, unsigned *bins, unsigned kinds, unsigned step)
{
    count_in_shared(in, bins, kinds, step);
}

__device__ float warp_sum(float value)
{
    for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(~0U, value, step);
    return value;
}

__global__ void sum_by_shuffles(const float *in, float *out)
{
    __shared__ float sums[BLOCK / 32];
    float sum = warp_sum(in[INDEX]);
    if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = sum;
    __syncthreads();
    if (threadIdx.x >= 32) return;
    sum = warp_sum(threadIdx.x < BLOCK / 32 ? sums[threadIdx.x] : 0);
    if (threadIdx.x == 0) out[blockIdx.x] = sum;
}

__global__ void warp_for_each_row(const float *in, const float *vector, float *out)
{
    float sum = 0;
    for (int x = INDEX % 32; x < SIDE; x += 32) sum += in[INDEX / 32 * SIDE + x] * vector[x];
    sum = warp_sum(sum);
    if (INDEX % 32 == 0) out[INDEX / 32] = sum;
}

__global__ void scan_doubling(const float *in, float *out)
{
    __shared__ float s[BLOCK];
    unsigned t = threadIdx.x;
    s[t] = in[INDEX];
    __syncthreads();
    for (unsigned step = 1; step < BLOCK; step *= 2) {
        float before = t >= step ? s[t - step] : 0;
        __syncthreads();
        s[t] += before;
        __syncthreads();
    }
    out[INDEX] = s[t];
}

__global__ void scan_tree(const float *in, float *out, int n)
{
    extern __shared__ float s[];
    int t = threadIdx.x, step = 1;
    s[2 * t] = in[2 * INDEX];
    s[2 * t + 1] = in[2 * INDEX + 1];
    for (int busy = n / 2; busy > 0; busy /= 2, step *= 2) {
        __syncthreads();
        if (t < busy) s[step * (2 * t + 2) - 1] += s[step * (2 * t + 1) - 1];
    }
    if (t == 0) s[n - 1] = 0;
    for (int busy = 1; busy < n; busy *= 2) {
        step /= 2;
        __syncthreads();
        if (t >= busy) continue;
        int left = step * (2 * t + 1) - 1, right = step * (2 * t + 2) - 1;
        float moved = s[left];
        s[left] = s[right];
        s[right] += moved;
    }
    __syncthreads();
    out[2 * INDEX] = s[2 * t];
    out[2 * INDEX + 1] = s[2 * t + 1];
}

__global__ void bitonic_sort(const float *in, float *out)
{
    __shared__ float s[BLOCK];
    unsigned t = threadIdx.x;
    s[t] = in[INDEX];
    __syncthreads();
    for (unsigned size = 2; size <= blockDim.x; size *= 2) {
        for (unsigned step = size / 2; step > 0; step /= 2) {
            unsigned other = t ^ step;
            if (other > t) {
                float a = s[t], b = s[other];
                if ((a > b) == !(t & size)) s[t] = b, s[other] = a;
            }
            __syncthreads();
        }
    }
    out[INDEX] = s[t];
}

__global__ void softmax(const float *in, float *out)
{
    __shared__ float s[BLOCK];
    const float *row = in + blockIdx.x * SIDE;
    float sum = 0;
    for (int x = threadIdx.x; x < SIDE; x += BLOCK) sum += expf(row[x]);
    s[threadIdx.x] = sum;
    __syncthreads();
    for (unsigned step = BLOCK / 2; step > 0; step /= 2) {
        if (threadIdx.x < step) s[threadIdx.x] += s[threadIdx.x + step];
        __syncthreads();
    }
    for (int x = threadIdx.x; x < SIDE; x += BLOCK)
        out[blockIdx.x * SIDE + x] = expf(row[x]) / s[0];
}

void launch_teamwork(Buffers b)
{
    int blocks = N / 4 / BLOCK;
    unsigned *counts = (unsigned *)b.out;
    add_to_one_float<<<blocks, BLOCK>>>(b.in, b.out);
    add_to_one_int<<<blocks, BLOCK>>>(b.indices, counts);
    max_of_one_int<<<blocks, BLOCK>>>(b.indices, counts);
    add_by_blocks<<<blocks, BLOCK>>>(b.in, b.out);
    add_side_by_side<<<2 * blocks, BLOCK>>>(b.in, b.out);
    few_bins<<<blocks, BLOCK>>>(b.indices, counts);
    many_bins<<<blocks, BLOCK>>>(b.indices, counts);
    shared_bins<<<blocks / 4, BLOCK>>>(b.indices, counts);
    shared_one_bin<<<blocks / 4, BLOCK>>>(b.indices, counts, 1, 3);
    sum_by_shuffles<<<2 * blocks, BLOCK>>>(b.in, b.out);
    warp_for_each_row<<<SIDE * 32 / BLOCK, BLOCK>>>(b.in, b.in + N, b.out);
    scan_doubling<<<blocks, BLOCK>>>(b.in, b.out);
    scan_tree<<<blocks / 2, BLOCK, 2 * BLOCK * sizeof(float)>>>(b.in, b.out, 2 * BLOCK);
    bitonic_sort<<<blocks / 4, BLOCK>>>(b.in, b.out);
    softmax<<<SIDE / 2, BLOCK>>>(b.in, b.out);
}
