/* Keep the host busy while the GPU works.
 *
 * This triples data, a pinned host array, using `device` as room on the GPU. It must also call
 * other_work() once, which has nothing to do with the data. Make that call while the upload, the
 * kernel and the download are all still under way. The result must be in data when the function
 * returns.
 *
 * To check it: make grade EX=4b_busy_host */
#include "common/errors.h"

enum { THREADS = 256 };

__global__ void scale_kernel(int *data, int n, int factor)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] *= factor;
}

extern "C" void triple(int *data, int *device, int n, void (*other_work)(void))
{
    size_t bytes = n * sizeof(int);
    /* TODO: which of these calls make the host wait? */
    CUDA_CHECK(cudaMemcpy(device, data, bytes, cudaMemcpyHostToDevice));
    scale_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(device, n, 3);
    CUDA_CHECK(cudaMemcpy(data, device, bytes, cudaMemcpyDeviceToHost));
    other_work();
}
