/* Two kernels that do as much arithmetic as we ask for: one to find the card's limit, and one to
 * show what a branch costs. */
#include "pieces.cuh"

/* Each line of the loop is one instruction, a fused multiply-add, and counts as two operations.
 * The four do not need each other's results, so none has to wait for the one before. */
__global__ void arithmetic(const float4 *in, float4 *out, size_t fours, Recipe recipe)
{
    size_t i = global_index();
    if (i >= fours) return;
    float4 four = in[i];
#pragma unroll 32
    for (int step = 0; step < recipe.steps; step++) {
        four.x = four.x * recipe.scale + recipe.shift;
        four.y = four.y * recipe.scale + recipe.shift;
        four.z = four.z * recipe.scale + recipe.shift;
        four.w = four.w * recipe.scale + recipe.shift;
    }
    out[i] = four;
}

/* Either path is the same amount of work. A warp whose lanes disagree runs both. */
__global__ void two_paths(const float *in, float *out, size_t n, Recipe recipe)
{
    size_t i = global_index();
    if (i >= n) return;
    float x = in[i];
    if (x > 0) {
#pragma unroll 32
        for (int step = 0; step < recipe.steps; step++) x = x * recipe.scale + recipe.shift;
    } else {
#pragma unroll 32
        for (int step = 0; step < recipe.steps; step++) x = x * recipe.scale - recipe.shift;
    }
    out[i] = x;
}

cudaError_t launch_arithmetic(const float *in, float *out, size_t fours, Recipe recipe)
{
    unsigned blocks = blocks_for(fours, THREADS);
    arithmetic<<<blocks, THREADS>>>((const float4 *)in, (float4 *)out, fours, recipe);
    return cudaGetLastError();
}

cudaError_t launch_two_paths(const float *in, float *out, size_t n, Recipe recipe)
{
    two_paths<<<blocks_for(n, THREADS), THREADS>>>(in, out, n, recipe);
    return cudaGetLastError();
}
