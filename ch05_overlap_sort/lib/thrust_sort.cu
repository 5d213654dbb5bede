/* Thrust's radix sort and merge of tags, for long rows, made to return without waiting. */
#include "kernels.h"
#include "thrust_glue.cuh"

#include <thrust/execution_policy.h>
#include <thrust/merge.h>
#include <thrust/sort.h>

template <typename Code> static __global__ void make_tags(Tags tags, const Code *keys, Range part)
{
    size_t i = part.first + (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= part.end) return;
    ((Code *)tags.codes)[i] = (Code)key_code(keys[i], tags.format);
    tags.places[i] = (uint32_t)i;
}

static __global__ void find_rows(uint32_t *rows, const uint32_t *places, unsigned count,
                                 unsigned row_length)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) rows[i] = places[i] / row_length;
}

/* Checks the launch that made the codes, and sorts the places by them. */
template <typename Code>
static cudaError_t sort_places(Code *codes, uint32_t *places, Range part, Scratch scratch,
                               cudaStream_t stream)
{
    cudaError_t error = cudaGetLastError();
    if (error != cudaSuccess) return error;
    osort::Arena arena = {scratch.memory, scratch.bytes};
    try {
        thrust::stable_sort_by_key(thrust::cuda::par_nosync(arena).on(stream), codes + part.first,
                                   codes + part.end, places + part.first);
        return cudaSuccess;
    } catch (...) {
        return osort::exception_as_error();
    }
}

cudaError_t osort_radix_sort(Tags tags, const void *keys, Range part, Scratch scratch,
                             cudaStream_t stream)
{
    unsigned blocks = blocks_for(part.end - part.first, BLOCK);
    if (tags.format.size == 4) {
        make_tags<<<blocks, BLOCK, 0, stream>>>(tags, (const uint32_t *)keys, part);
        return sort_places((uint32_t *)tags.codes, tags.places, part, scratch, stream);
    }
    make_tags<<<blocks, BLOCK, 0, stream>>>(tags, (const uint64_t *)keys, part);
    return sort_places((uint64_t *)tags.codes, tags.places, part, scratch, stream);
}

cudaError_t osort_regroup(Tags tags, size_t count, size_t row_length, Scratch scratch,
                          cudaStream_t stream)
{
    uint32_t *rows = (uint32_t *)tags.codes;
    find_rows<<<blocks_for(count, BLOCK), BLOCK, 0, stream>>>(rows, tags.places, count, row_length);
    return sort_places(rows, tags.places, Range{0, count}, scratch, stream);
}

template <typename Code>
static void merge_two(Tags to, Tags from, Range second, osort::Arena arena, cudaStream_t stream)
{
    const Code *codes = (const Code *)from.codes;
    thrust::merge_by_key(thrust::cuda::par_nosync(arena).on(stream), codes, codes + second.first,
                         codes + second.first, codes + second.end, from.places,
                         from.places + second.first, (Code *)to.codes, to.places);
}

cudaError_t osort_merge_two(Tags to, Tags from, Range second, Scratch scratch, cudaStream_t stream)
{
    osort::Arena arena = {scratch.memory, scratch.bytes};
    try {
        if (from.format.size == 4)
            merge_two<uint32_t>(to, from, second, arena, stream);
        else
            merge_two<uint64_t>(to, from, second, arena, stream);
        return cudaSuccess;
    } catch (...) {
        return osort::exception_as_error();
    }
}
