/* Asks the simulator, and the toolkit's calculator, how many blocks of each shape an SM holds. */
#include <stdio.h>

#if __has_include(<cuda_occupancy.h>)
#include <cuda_occupancy.h>

__global__ void kernel() {}

static int blocks_by_toolkit(int threads, size_t shared_bytes)
{
    cudaDeviceProp card;
    cudaFuncAttributes attributes;
    cudaGetDeviceProperties(&card, 0);
    cudaFuncGetAttributes(&attributes, kernel);
    cudaOccDeviceProp device(card);
    cudaOccFuncAttributes function;
    function.maxThreadsPerBlock = card.maxThreadsPerBlock;
    function.numRegs = attributes.numRegs;
    function.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
    function.maxDynamicSharedSizeBytes = card.sharedMemPerBlockOptin;
    cudaOccDeviceState state;
    cudaOccResult result;
    cudaOccError error = cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &function,
                                                                 &state, threads, shared_bytes);
    return error ? -1 : result.activeBlocksPerMultiprocessor;
}

int main()
{
    cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 227 << 10);
    for (int threads = 1; threads <= 1024; threads += 31) {
        for (size_t bytes = 0; bytes <= 227 << 10; bytes += 1 + bytes / 9) {
            int got, want = blocks_by_toolkit(threads, bytes);
            cudaOccupancyMaxActiveBlocksPerMultiprocessor(&got, kernel, threads, bytes);
            if (got == want) continue;
            printf("%d threads, %zu bytes: %d blocks, not %d\n", threads, bytes, got, want);
            return 1;
        }
    }
    puts("ok");
}
#endif
