/* A scan by hand: out[i] = in[0] + ... + in[i]. Each block scans its own part, and later
 * launches join the parts. */
#include "pieces.cuh"

static const unsigned ALL_LANES = 0xffffffff;

/* Each step adds the sum that lies `gap` places back, and so doubles what a sum covers. One barrier
 * lets everyone read before anyone writes, and the other lets everyone write before the next read.
 */
__device__ float block_scan_shared(float sum)
{
    __shared__ float sums[THREADS];
    unsigned t = threadIdx.x;
    for (unsigned gap = 1; gap < THREADS; gap *= 2) {
        sums[t] = sum;
        __syncthreads();
        if (t >= gap) sum += sums[t - gap];
        __syncthreads();
    }
    return sum;
}

/* The same doubling within a warp, with no memory and no barrier. */
__device__ float warp_scan(float sum)
{
    for (unsigned gap = 1; gap < WARP; gap *= 2) {
        float before = __shfl_up_sync(ALL_LANES, sum, gap);
        if (threadIdx.x % WARP >= gap) sum += before;
    }
    return sum;
}

/* Each warp scans its own values, and then adds the totals of the warps before it. */
__device__ float block_scan_shuffles(float value)
{
    __shared__ float warp_totals[THREADS / WARP];
    unsigned warp = threadIdx.x / WARP;
    float sum = warp_scan(value);
    if (threadIdx.x % WARP == WARP - 1) warp_totals[warp] = sum;
    __syncthreads();
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): other threads wrote them */
    for (unsigned before = 0; before < warp; before++) sum += warp_totals[before];
    return sum;
}

/* The last thread's sum is the total of its block. */
__device__ void store_sum(float sum, float *out, size_t n, float *totals)
{
    if (global_index() < n) out[global_index()] = sum;
    if (threadIdx.x == THREADS - 1) totals[blockIdx.x] = sum;
}

__device__ float4 add_to_each(float4 four, float value)
{
    return make_float4(four.x + value, four.y + value, four.z + value, four.w + value);
}

/* Rung 1 */
__global__ void scan_shared(const float *in, float *out, size_t n, float *totals)
{
    store_sum(block_scan_shared(global_index() < n ? in[global_index()] : 0), out, n, totals);
}

/* Rung 2 */
__global__ void scan_shuffles(const float *in, float *out, size_t n, float *totals)
{
    store_sum(block_scan_shuffles(global_index() < n ? in[global_index()] : 0), out, n, totals);
}

/* Rung 3: a thread scans four values by itself, so the block scans only a quarter as many. */
__global__ void scan_fours(const float4 *in, float4 *out, size_t fours, float *totals)
{
    size_t i = global_index();
    float4 four = i < fours ? in[i] : make_float4(0, 0, 0, 0);
    four.y += four.x, four.z += four.y, four.w += four.z;
    float sum = block_scan_shuffles(four.w);
    if (i < fours) out[i] = add_to_each(four, sum - four.w);
    if (threadIdx.x == THREADS - 1) totals[blockIdx.x] = sum;
}

/* By now the totals have been scanned too, so each is the sum of all the blocks up to its own. */
__global__ void add_earlier_blocks(float *out, size_t n, const float *totals)
{
    if (blockIdx.x > 0 && global_index() < n) out[global_index()] += totals[blockIdx.x - 1];
}

__global__ void add_earlier_blocks_to_fours(float4 *out, size_t fours, const float *totals)
{
    size_t i = global_index();
    if (blockIdx.x > 0 && i < fours) out[i] = add_to_each(out[i], totals[blockIdx.x - 1]);
}

typedef void BlockScan(const float *in, float *out, size_t n, float *totals);

/* Blocks cannot wait for each other, but one launch waits for the one before. The totals are a
 * scan of their own, 256 times shorter, so this calls itself until one block is enough. */
static void scan(BlockScan *scan_blocks, const float *in, float *out, size_t n, float *totals)
{
    unsigned blocks = blocks_for(n, THREADS);
    scan_blocks<<<blocks, THREADS>>>(in, out, n, totals);
    if (blocks == 1) return;
    scan(scan_blocks, totals, totals, blocks, totals + blocks);
    add_earlier_blocks<<<blocks, THREADS>>>(out, n, totals);
}

size_t scan_scratch_floats(size_t n)
{
    unsigned blocks = blocks_for(n, THREADS);
    return blocks == 1 ? 1 : blocks + scan_scratch_floats(blocks);
}

cudaError_t launch_scan_shared(const float *in, float *out, size_t n, float *totals)
{
    scan(scan_shared, in, out, n, totals);
    return cudaGetLastError();
}

cudaError_t launch_scan_shuffles(const float *in, float *out, size_t n, float *totals)
{
    scan(scan_shuffles, in, out, n, totals);
    return cudaGetLastError();
}

cudaError_t launch_scan_fours(const float *in, float *out, size_t n, float *totals)
{
    if (n % 4 != 0) return cudaErrorInvalidValue;
    unsigned blocks = blocks_for(n / 4, THREADS);
    scan_fours<<<blocks, THREADS>>>((const float4 *)in, (float4 *)out, n / 4, totals);
    if (blocks == 1) return cudaGetLastError();
    scan(scan_shuffles, totals, totals, blocks, totals + blocks);
    add_earlier_blocks_to_fours<<<blocks, THREADS>>>((float4 *)out, n / 4, totals);
    return cudaGetLastError();
}
