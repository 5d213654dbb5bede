/* Another way: a stream for each engine, joined by an event. */
#include "common/errors.h"

enum { THREADS = 256 };

__global__ void scale_kernel(int *data, int n, int factor)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] *= factor;
}

static void follow(cudaStream_t later, cudaStream_t earlier)
{
    cudaEvent_t event;
    CUDA_CHECK(cudaEventCreate(&event));
    CUDA_CHECK(cudaEventRecord(event, earlier));
    CUDA_CHECK(cudaStreamWaitEvent(later, event));
    CUDA_CHECK(cudaEventDestroy(event));
}

extern "C" void triple_in_chunks(int *data, int *device, int n, int chunk)
{
    cudaStream_t s[3];
    for (cudaStream_t &stream : s) CUDA_CHECK(cudaStreamCreate(&stream));
    for (int at = 0; at < n; at += chunk) {
        int count = at + chunk > n ? n - at : chunk;
        CUDA_CHECK(cudaMemcpyAsync(device + at, data + at, 4L * count, cudaMemcpyDefault, s[0]));
        follow(s[1], s[0]);
        scale_kernel<<<count / THREADS + 1, THREADS, 0, s[1]>>>(device + at, count, 3);
        follow(s[2], s[1]);
        CUDA_CHECK(cudaMemcpyAsync(data + at, device + at, 4L * count, cudaMemcpyDefault, s[2]));
    }
    CUDA_CHECK(cudaStreamSynchronize(s[2]));
    for (cudaStream_t stream : s) CUDA_CHECK(cudaStreamDestroy(stream));
}
