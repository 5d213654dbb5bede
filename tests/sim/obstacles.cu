/* A pipeline of four chunks, spoiled in the way that its argument names. */
#include <string>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <vector>

int main(int, char **argv)
{
    const std::string how = argv[1];
    const size_t count = 1 << 16, bytes = count * sizeof(int);
    std::vector<int> ordinary(count);
    int *pinned, *device, *spare;
    cudaStream_t streams[2];
    cudaMallocHost(&pinned, bytes);
    cudaMalloc(&device, 4 * bytes);
    cudaStreamCreate(&streams[0]);
    cudaStreamCreate(&streams[1]);

    for (int i = 0; i < 4; i++) {
        cudaStream_t stream = streams[how == "one" ? 0 : i % 2];
        int *to = device + i * count, *from = how == "pageable" ? ordinary.data() : pinned;
        if (i == 0) cudaMemsetAsync(to, 0, bytes, stream);            // one: one stream
        cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream);  // pageable: ordinary
        cudaMemsetAsync(to, 0, bytes, how == "default" ? 0 : stream); // default: default stream
        if (how == "thrust") thrust::fill_n(thrust::cuda::par.on(stream), to, 9, 1); // thrust: call
        if (how == "free" && cudaMalloc(&spare, 1) == cudaSuccess) cudaFree(spare);  // free: loop
        if (how == "wait") cudaStreamSynchronize(stream); // wait: host waits
    }
    return cudaDeviceReset();
}
