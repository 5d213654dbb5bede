/* cudaMemcpyAsync promises nothing about when the data arrives. Into ordinary
 * memory it happens to wait, which hid the bug; make that memory pinned one
 * day, and the host reads it too early. cudaMemcpy to the host does promise to
 * wait. */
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
    CUDA_CHECK(cudaMemcpy(&index, found, sizeof(int), cudaMemcpyDeviceToHost));
    int answer = index;
    CUDA_CHECK(cudaFree(found));
    return answer;
}
