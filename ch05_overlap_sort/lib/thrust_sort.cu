/* Thrust's radix sort and merge of tags, for long rows, made to return without waiting. */
#include "thrust_glue.cuh"
#include "thrust_sort.h"

#include <thrust/execution_policy.h>
#include <thrust/merge.h>
#include <thrust/sort.h>

template <typename Code> static __global__ void make_tags(Tags tags, const Code *keys, Range part)
{
    size_t i = part.first + (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= part.end) return;
    ((Code *)tags.codes)[i] = (Code)key_code(keys[i], tags.format);
    tags.indices[i] = (uint32_t)i;
}

static __global__ void find_rows(uint32_t *rows, const uint32_t *indices, unsigned count,
                                 unsigned row_length)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) rows[i] = indices[i] / row_length;
}

/* Raises *bytes to what a sort of `count` such codes needs. */
template <typename Code> static cudaError_t ask_scratch(size_t count, size_t *bytes)
{
    osort::Question question;
    Code *no_codes = nullptr;
    uint32_t *no_indices = nullptr;
    try {
        thrust::stable_sort_by_key(thrust::cuda::par_nosync(question), no_codes, no_codes + count,
                                   no_indices);
    } catch (size_t answer) {
        *bytes = larger(*bytes, round_up(answer, ALIGNMENT));
    } catch (...) {
        return osort::exception_as_error();
    }
    return cudaSuccess;
}

cudaError_t osort_ask_scratch(size_t key_size, size_t count, size_t *bytes)
{
    *bytes = 0;
    cudaError_t error = ask_scratch<uint32_t>(count, bytes); /* osort_regroup's, for any key */
    return error == cudaSuccess && key_size == 8 ? ask_scratch<uint64_t>(count, bytes) : error;
}

/* Checks the launch that made the codes, and sorts the indices by them. */
template <typename Code>
static cudaError_t sort_indices(Code *codes, uint32_t *indices, Range part, Scratch scratch,
                                cudaStream_t stream)
{
    cudaError_t error = cudaGetLastError();
    if (error != cudaSuccess) return error;
    osort::Arena arena = {scratch.memory, scratch.bytes};
    try {
        thrust::stable_sort_by_key(thrust::cuda::par_nosync(arena).on(stream), codes + part.first,
                                   codes + part.end, indices + part.first);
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
        return sort_indices((uint32_t *)tags.codes, tags.indices, part, scratch, stream);
    }
    make_tags<<<blocks, BLOCK, 0, stream>>>(tags, (const uint64_t *)keys, part);
    return sort_indices((uint64_t *)tags.codes, tags.indices, part, scratch, stream);
}

cudaError_t osort_regroup(Tags tags, size_t count, size_t row_length, Scratch scratch,
                          cudaStream_t stream)
{
    uint32_t *rows = (uint32_t *)tags.codes;
    find_rows<<<blocks_for(count, BLOCK), BLOCK, 0, stream>>>(rows, tags.indices, count,
                                                              row_length);
    return sort_indices(rows, tags.indices, Range{0, count}, scratch, stream);
}

template <typename Code>
static void merge_two(Tags to, Tags from, Range second, osort::Arena arena, cudaStream_t stream)
{
    const Code *codes = (const Code *)from.codes;
    thrust::merge_by_key(thrust::cuda::par_nosync(arena).on(stream), codes, codes + second.first,
                         codes + second.first, codes + second.end, from.indices,
                         from.indices + second.first, (Code *)to.codes, to.indices);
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
