/* The kernel language. Each thread works out what it should get, and claims that it did. */
#include "agreement.h"

#include <assert.h>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

static __managed__ int false_claim;
static __device__ unsigned claims_made;

#define CLAIM(fact) claim(fact, __LINE__)
static __device__ void claim(bool fact, int line)
{
    atomicAdd(&claims_made, 1);
    if (!fact) atomicCAS(&false_claim, 0, line);
}

static __global__ void indices(unsigned *seen)
{
    unsigned block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
    unsigned thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    CLAIM(atomicExch(&seen[block * 105 + thread], 1) == 0);
    CLAIM(cg::this_thread_block().thread_rank() == thread && cg::this_grid().size() == 24 * 105);
    CLAIM(__syncthreads_count(thread % 5 == 0) == 21);
    CLAIM(__syncthreads_or(thread == 104) && !__syncthreads_and(thread < 104));
    CLAIM(__popc(__ballot_sync(thread < 96 ? ~0U : 0x1ff, 1)) == (thread < 96 ? 32 : 9));
}

static __global__ void warps()
{
    int lane = (int)threadIdx.x % 32;
    CLAIM(__shfl_sync(~0U, lane, 35) == 3 && __shfl_sync(~0U, lane, 9, 8) == lane / 8 * 8 + 1);
    CLAIM(__shfl_up_sync(~0U, lane, 3, 16) == (lane % 16 < 3 ? lane : lane - 3));
    CLAIM(__shfl_down_sync(~0U, lane + 0.5, 5) == (lane > 26 ? lane : lane + 5) + 0.5);
    CLAIM(__shfl_xor_sync(~0U, lane, 8, 8) == (lane & 8 ? lane - 8 : lane));
    CLAIM(__ballot_sync(~0U, lane % 4 == 1) == 0x22222222U);
    CLAIM(__any_sync(~0U, lane == 31) && !__all_sync(~0U, lane < 31));
#if __CUDA_ARCH__ >= 700
    CLAIM(__match_any_sync(~0U, lane / 16) == (lane < 16 ? 0xffffU : 0xffff0000U));
#endif
    unsigned half = lane % 2 ? 0xaaaaaaaaU : 0x55555555U;
    CLAIM(__shfl_sync(half, lane, 2 + lane % 2) == 2 + lane % 2);
}

static __global__ void groups(int *cells)
{
    cg::grid_group grid = cg::this_grid();
    cg::thread_block_tile<8> tile = cg::tiled_partition<8>(cg::this_thread_block());
    int rank = (int)tile.thread_rank();
    CLAIM(tile.meta_group_rank() == threadIdx.x / 8 && tile.meta_group_size() == blockDim.x / 8);
    CLAIM(cg::reduce(tile, rank, cg::plus<int>()) == 28 &&
          cg::reduce(tile, rank, cg::greater<int>()) == 7);
    CLAIM(cg::exclusive_scan(tile, 2) == 2 * rank && tile.ballot(rank == 2) == 4);
    CLAIM(tile.shfl_down(rank, 2) == (rank > 5 ? rank : rank + 2));
    int3 other = tile.shfl_xor(make_int3(rank, 0, -rank), 1);
    CLAIM(other.x == (rank ^ 1) && other.z == -other.x);

    __shared__ unsigned own;
    if (threadIdx.x == 0) own = blockIdx.x;
    cells[grid.thread_rank()] = (int)grid.thread_rank();
    grid.sync();
    CLAIM(own == blockIdx.x &&
          cells[grid.size() - 1 - grid.thread_rank()] + grid.thread_rank() == grid.size() - 1);
}

static __global__ void atomics(int *cells)
{
    unsigned *counter = (unsigned *)cells + 1;
    float *single = (float *)cells + 2;
    unsigned long long *wide = (unsigned long long *)cells + 2;
    CLAIM(atomicSub(cells, 3) == 0 && atomicMax(cells, -5) == -3 && atomicMin(cells, -5) == -3);
    CLAIM(atomicCAS(cells, 0, 1) == -5 && atomicCAS(cells, -5, 6) == -5 &&
          atomicXor(cells, 5) == 6);
    CLAIM(atomicOr(cells, 8) == 3 && atomicAnd(cells, 9) == 11 && *cells == 9);
    CLAIM(atomicDec(counter, 4) == 0 && atomicInc(counter, 4) == 4 && *counter == 0);
    CLAIM(atomicAdd(single, 1.5F) == 0 && atomicExch(single, 2.0F) == 1.5F);
    CLAIM(atomicAdd(wide, ~0ULL) == 0 && atomicMin(wide, 1ULL << 40) == ~0ULL);
}

static __global__ void maths(int one, float half)
{
    CLAIM(__clz(one - 1) == 32 && __ffs(one * 8) == 4 && __brev(one) == 1U << 31 &&
          __popcll(-one) == 64);
    CLAIM(__byte_perm(0x33221100 * one, 0x77665544, 0x0426) == 0x00442266);
    CLAIM(__umulhi(one << 30, 12) == 3 && __mul24(-3 * one, 5) == -15 && __sad(one, 4, 2) == 5);
    CLAIM(__funnelshift_l(1U << 31, one, 1) == 3 && __funnelshift_r(2, one, 1) == (1U << 31) + 1);
    CLAIM(__float2int_rn(5 * half) == 2 && __float2int_rd(-half) == -1 &&
          __float2int_rz(1e20F * half) == INT_MAX);
    CLAIM(__float_as_uint(half) == 0x3f000000 && __saturatef(3 * half) == 1 &&
          rsqrtf(half * half) == 2);
    CLAIM(min(-one, 1U) == 1 && max(half, nanf("")) == half &&
          fabsf(__expf(half) - 1.648721F) < 1e-5);
    CLAIM(__double2hiint(one) == 0x3ff00000 && __hiloint2double(0x3ff00000, -one) > 1 &&
          __double2loint(__hiloint2double(one, -2)) == -2);
    CLAIM(sinpi((double)one) == 0 && cospi(half) == 0 && sinpif(-half) == -1 &&
          cospi(3.0 * one) == -1);
    CLAIM(fabs(sinpi(1e15 + half / 2) - M_SQRT1_2) < 1e-15 && isnan(cospi(INFINITY * half)));
    CLAIM(__mul64hi(-one, 5) == -1 && __usad(one, 4, 2) == 5 && llmin(-one, 2) == -1);
    CLAIM(sizeof(float3) == 12 && alignof(float4) == 16 && alignof(short2) == 4 &&
          make_int2(one, 2).y == 2);
}

struct Pair {
    int a, b;
};
static __constant__ Pair constant_pairs[2];

template <class T, int N>
static __global__ void declarations(const T *unused, Pair pair, T last = 7)
{
    extern __shared__ __align__(16) unsigned char dynamic[];
    static __shared__ T first[N], second[2][N];
    __shared__ Pair *pointer;
    pair.a += (int)threadIdx.x; /* each thread has its own copy */
    first[threadIdx.x] = second[1][threadIdx.x] = ((T *)dynamic)[threadIdx.x] = (T)pair.a;
    pointer = nullptr; /* every thread stores the same value, which is no race */
    __syncthreads();
    auto next = [=](const T *line) { return line[(threadIdx.x + 1) % N] + first[0] - 1; };
    CLAIM(next(first) == next(second[1]) && next((T *)dynamic) == 1 + (threadIdx.x + 1) % N);
    CLAIM(!unused && !pointer && last == 7 && constant_pairs[1].b == 4);
}

template <class Function> static __global__ void apply(Function function)
{
    function(threadIdx.x);
}

static void launch(int which, int *cells)
{
    void *arguments[] = {&cells};
    const Pair pairs[] = {{1, 2}, {3, 4}};
    switch (which) {
    case 0: indices<<<dim3(2, 3, 4), dim3(3, 5, 7)>>>((unsigned *)cells); break;
    case 1: warps<<<2, 64>>>(); break;
    case 2: cudaLaunchCooperativeKernel((void *)groups, 5, 64, arguments); break;
    case 3: cudaLaunchKernel((void *)atomics, 1, 1, arguments); break;
    case 4: maths<<<1, 1>>>(1, 0.5F); break;
    case 5:
        cudaMemcpyToSymbol(constant_pairs, pairs, sizeof pairs);
        declarations<double, 40><<<2, 40, 40 * sizeof(double)>>>(NULL, {1, 2});
        break;
    default: apply<<<1, 3>>>([=] __device__(unsigned i) { CLAIM(cells[i] == 0); });
    }
}

int check_language(int which)
{
    int *cells;
    unsigned claims = 0;
    false_claim = 0;
    cudaMemcpyToSymbol(claims_made, &claims, sizeof claims);
    cudaMalloc(&cells, 1 << 14);
    cudaMemset(cells, 0, 1 << 14);
    launch(which, cells);
    cudaMemcpyFromSymbol(&claims, claims_made, sizeof claims);
    cudaFree(cells);
    return cudaGetLastError() != cudaSuccess || claims == 0 ? __LINE__ : false_claim;
}

static __global__ void nothing() {}

cudaError_t launch_nothing(dim3 grid, dim3 block, size_t shared_bytes, bool cooperative)
{
    if (cooperative)
        cudaLaunchCooperativeKernel((void *)nothing, grid, block, nullptr, shared_bytes);
    else
        nothing<<<grid, block, shared_bytes>>>();
    return cudaGetLastError();
}

cudaError_t allow_shared_bytes(int bytes)
{
    return cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
}

static __global__ void spin(long long cycles)
{
    for (long long start = clock64(); clock64() - start < cycles;) continue;
}

cudaError_t launch_slow_kernel(cudaStream_t stream)
{
    spin<<<1, 1, 0, stream>>>(500 * 1000 * 1000);
    return cudaGetLastError();
}

static __global__ void fail(bool by_assertion)
{
    assert(!by_assertion);
    __trap();
}

cudaError_t launch_failing_kernel(bool by_assertion)
{
    fail<<<1, 1>>>(by_assertion);
    return cudaPeekAtLastError();
}
