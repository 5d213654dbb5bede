/* Find the bug.
 *
 * find() returns the index of key in table, which is on the device and holds no value twice, or
 * -1 if it is not there. On today's GPUs it gives the right answer, but only because of
 * something that CUDA does not promise. Free whatever you allocate.
 *
 * To check it: make grade EX=2e_bug_in_search */
#include "common/errors.h"

enum { THREADS = 256 };

__global__ void find_kernel(const int *table, int n, int key, int *found)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && table[i] == key) *found = i;
}

extern "C" int find(const int *table, int n, int key)
{
    int index = -1, *found;
    CUDA_CHECK(cudaMalloc(&found, sizeof(int)));
    CUDA_CHECK(cudaMemcpy(found, &index, sizeof(int), cudaMemcpyHostToDevice));
    find_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(table, n, key, found);
    CUDA_CHECK(cudaMemcpyAsync(&index, found, sizeof(int), cudaMemcpyDeviceToHost));
    int answer = index;
    CUDA_CHECK(cudaFree(found));
    return answer;
}
