/* The small pieces that the lesson's kernels and shims share. */
#ifndef CH03_TUNING_PIECES_CUH
#define CH03_TUNING_PIECES_CUH

#include "kernels.h"

/* In the last two products, a block of SIDE x SIDE threads, each with PATCH x PATCH results, covers
 * SQUARE x SQUARE of c. It goes through the depth a SLICE at a time. */
enum { SIDE = 16, PATCH = 8, SQUARE = SIDE * PATCH, SLICE = SIDE };

__device__ inline size_t global_index()
{
    return (size_t)blockIdx.x * blockDim.x + threadIdx.x;
}

/* An element of a matrix. Beyond its edges there are zeros, which add nothing to a product. */
__device__ inline float element(const float *matrix, int rows, int columns, int row, int column)
{
    return row < rows && column < columns ? matrix[row * columns + column] : 0;
}

/* How many blocks it takes to cover n items, if each takes `each` of them. */
inline unsigned blocks_for(size_t n, size_t each)
{
    return (unsigned)((n + each - 1) / each);
}

/* A block for each square of a matrix. x runs across the columns. */
inline dim3 squares_for(int rows, int columns, int side)
{
    return dim3(blocks_for(columns, side), blocks_for(rows, side));
}

#endif
