/* Moves keys or values into their sorted order. An item is a few words, and each thread moves one
 * word, so neighbouring threads write neighbouring bytes whatever the item's size. */
#include "gather.h"

/* The grid has a row of blocks for each move. */
template <typename Word>
static __global__ void gather(Move first, Move second, const uint32_t *indices, Range part)
{
    Move move = blockIdx.y == 0 ? first : second;
    size_t words = move.size / sizeof(Word); /* in one item */
    size_t i = part.first * words + (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= part.end * words) return;
    size_t source = indices ? indices[i / words] * words + i % words : i;
    ((Word *)move.to)[i] = ((const Word *)move.from)[source];
}

template <typename Word>
static cudaError_t gather_words(const Move *moves, int count, const uint32_t *indices, Range part,
                                cudaStream_t stream)
{
    Move first = moves[0], last = moves[count - 1];
    size_t words = (first.size > last.size ? first.size : last.size) / sizeof(Word);
    dim3 grid(blocks_for((part.end - part.first) * words, BLOCK), count);
    gather<Word><<<grid, BLOCK, 0, stream>>>(first, last, indices, part);
    return cudaGetLastError();
}

cudaError_t osort_gather(const Move *moves, int count, const uint32_t *indices, Range part,
                         cudaStream_t stream)
{
    /* Use the widest word that divides the sizes. */
    size_t sizes = moves[0].size | moves[count - 1].size;
    if (sizes % 16 == 0) return gather_words<uint4>(moves, count, indices, part, stream);
    if (sizes % 8 == 0) return gather_words<uint64_t>(moves, count, indices, part, stream);
    if (sizes % 4 == 0) return gather_words<uint32_t>(moves, count, indices, part, stream);
    return gather_words<uint8_t>(moves, count, indices, part, stream);
}
