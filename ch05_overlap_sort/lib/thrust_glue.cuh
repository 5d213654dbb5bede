/* What C code needs in order to use Thrust: memory to lend it, and errors as codes. */
#ifndef OVERLAP_SORT_THRUST_GLUE_CUH
#define OVERLAP_SORT_THRUST_GLUE_CUH

#include <cuda_runtime_api.h>
#include <new>
#include <thrust/system_error.h>

namespace osort
{

/* Lends Thrust device memory that we already own, so that it calls neither cudaMalloc nor cudaFree,
 * which may wait for the GPU. Make a new Arena for each sort. The next sort may use the same memory
 * at once if it is queued on the same stream, and only then. */
struct Arena {
    using value_type = char;
    char *next;
    size_t left;

    char *allocate(size_t bytes)
    {
        bytes = (bytes + 255) / 256 * 256; /* keep the next block aligned, as cudaMalloc does */
        if (bytes > left) throw std::bad_alloc();
        char *block = next;
        next += bytes;
        left -= bytes;
        return block;
    }
    void deallocate(char *, size_t) {}
};

/* Thrust has no call that says how much memory an algorithm needs, and the amount depends on the
 * card, the toolkit and -arch. But Thrust asks its allocator before it touches any data. So this
 * allocator stops the algorithm there, by throwing the size that was asked for. */
struct Question {
    using value_type = char;
    char *allocate(size_t bytes) { throw bytes; }
    void deallocate(char *, size_t) {}
};

/* For use inside catch (...): throws that exception again, to see what kind it is. */
inline cudaError_t exception_as_error()
{
    try {
        throw;
    } catch (const thrust::system_error &error) {
        return (cudaError_t)error.code().value();
    } catch (const std::bad_alloc &) {
        return cudaErrorMemoryAllocation;
    } catch (...) {
        return cudaErrorUnknown;
    }
}

} // namespace osort

#endif
