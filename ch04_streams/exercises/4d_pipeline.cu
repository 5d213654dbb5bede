/* Upload, compute and download at the same time.
 *
 * This triples data, a pinned host array, chunk by chunk, using `device` as room for all n
 * elements on the GPU. Each step waits for the one before. Let one chunk's kernel run while
 * other chunks are being uploaded and downloaded. The result must be in data when the function
 * returns. Destroy whatever you create.
 *
 * To check it: make grade EX=4d_pipeline */
#include "common/errors.h"

enum { THREADS = 256 };

__global__ void scale_kernel(int *data, int n, int factor)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] *= factor;
}

extern "C" void triple_in_chunks(int *data, int *device, int n, int chunk)
{
    /* TODO: make a few streams, and deal the chunks out among them */
    for (int start = 0; start < n; start += chunk) {
        int count = n - start < chunk ? n - start : chunk;
        size_t bytes = count * sizeof(int);
        CUDA_CHECK(cudaMemcpy(device + start, data + start, bytes, cudaMemcpyHostToDevice));
        scale_kernel<<<(count + THREADS - 1) / THREADS, THREADS>>>(device + start, count, 3);
        CUDA_CHECK(cudaMemcpy(data + start, device + start, bytes, cudaMemcpyDeviceToHost));
    }
}
