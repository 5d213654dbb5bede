/* A chunk's three steps share a stream, which keeps them in order.
 * Neighbouring chunks are in different streams, so nothing orders them, and
 * the GPU's two copy engines and its cores can each be busy with a different
 * chunk. The host waits once, at the end. */
#include "common/errors.h"

enum { THREADS = 256, STREAMS = 3 };

__global__ void scale_kernel(int *data, int n, int factor)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] *= factor;
}

extern "C" void triple_in_chunks(int *data, int *device, int n, int chunk)
{
    cudaStream_t streams[STREAMS];
    for (int s = 0; s < STREAMS; s++) CUDA_CHECK(cudaStreamCreate(&streams[s]));

    for (int start = 0; start < n; start += chunk) {
        int count = n - start < chunk ? n - start : chunk;
        size_t bytes = count * sizeof(int);
        int *on_host = data + start, *on_device = device + start;
        cudaStream_t stream = streams[start / chunk % STREAMS];
        CUDA_CHECK(cudaMemcpyAsync(on_device, on_host, bytes, cudaMemcpyHostToDevice, stream));
        scale_kernel<<<(count + THREADS - 1) / THREADS, THREADS, 0, stream>>>(on_device, count, 3);
        CUDA_CHECK(cudaMemcpyAsync(on_host, on_device, bytes, cudaMemcpyDeviceToHost, stream));
    }

    CUDA_CHECK(cudaDeviceSynchronize());
    for (int s = 0; s < STREAMS; s++) CUDA_CHECK(cudaStreamDestroy(streams[s]));
}
