/* Another way: each buffer has a stream to itself, so no events are needed. */
#include "common/errors.h"

enum { THREADS = 256 };

__global__ void triple_kernel(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 3 * in[i];
}

/* Each of the two buffers has room for `chunk` ints. The caller waits for both streams. */
extern "C" void feed(const int *in, int *out, int n, int chunk, int *const buffers[2],
                     cudaStream_t copying, cudaStream_t working)
{
    for (int done = 0, b = 0; done < n; done += chunk, b = !b) {
        cudaStream_t stream = b ? copying : working;
        int size = done + chunk <= n ? chunk : n - done;
        CUDA_CHECK(cudaMemcpyAsync(buffers[b], in + done, 4L * size, cudaMemcpyDefault, stream));
        triple_kernel<<<size / THREADS + 1, THREADS, 0, stream>>>(buffers[b], out + done, size);
    }
}
