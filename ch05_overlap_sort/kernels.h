/* What kernels.cu offers to C. Keys and values are in device memory. */
#ifndef CH05_KERNELS_H
#define CH05_KERNELS_H

#include <cuda_runtime.h>
#include <stdbool.h>
#include <stddef.h>

/* Device memory that is lent to one sort after another, all in the same stream. Start it as {0}. It
 * grows to the most that a sort has asked for. Free `memory` with cudaFree() at the end. */
typedef struct Arena {
    void *memory;
    size_t bytes;
    bool lent;
#ifdef __cplusplus /* what Thrust wants of an allocator, which C has no need to see */
    using value_type = char;
    char *allocate(size_t wanted);
    void deallocate(char *, size_t)
    {
        lent = false;
    }
#endif
} Arena;

#ifdef __cplusplus
extern "C" {
#endif

/* Sorts the pairs by key, stably. It returns only when they are sorted. */
cudaError_t sort_and_wait(int *keys, int *values, size_t count, cudaStream_t stream);

/* Queues the same sort and returns. It waits only if the arena has to grow. */
cudaError_t queue_sort(int *keys, int *values, size_t count, Arena *arena, cudaStream_t stream);

#ifdef __cplusplus
}
#endif
#endif
