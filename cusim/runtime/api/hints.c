/* The CUDA calls that only tune a real GPU. They cannot change a result, so here they do nothing.
 */
#include <cuda_runtime_api.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

#define HINT(name, ...)                                                                            \
    cudaError_t name(__VA_ARGS__)                                                                  \
    {                                                                                              \
        return cudaSuccess;                                                                        \
    }

HINT(cudaProfilerStart, void)
HINT(cudaProfilerStop, void)
HINT(cudaSetDeviceFlags, unsigned flags)
HINT(cudaDeviceSetCacheConfig, enum cudaFuncCache preference)
HINT(cudaDeviceSetSharedMemConfig, enum cudaSharedMemConfig banks)
HINT(cudaMemPoolTrimTo, cudaMemPool_t pool, size_t bytes_to_keep)
HINT(cudaFuncSetCacheConfig, const void *kernel, enum cudaFuncCache preference)
HINT(cudaMemPoolSetAttribute, cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value)
HINT(cudaStreamAttachMemAsync, cudaStream_t stream, void *pointer, size_t bytes, unsigned flags)
HINT(cudaMemAdvise, const void *pointer, size_t bytes, enum cudaMemoryAdvise advice,
     struct cudaMemLocation location)

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *banks)
{
    *banks = cudaSharedMemBankSizeFourByte;
    return cudaSuccess;
}

cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted)
{
    return cudaGetDevice(device);
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device)
{
    *pool = NULL;
    return cudaSuccess;
}
// NOLINTEND(misc-unused-parameters)
