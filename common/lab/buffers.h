/* Allocating and copying in one call that dies on failure, for code whose subject is something
 * else. Chapters 1 and 2 spell out the CUDA calls behind these. */
#ifndef COMMON_LAB_BUFFERS_H
#define COMMON_LAB_BUFFERS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Device memory, to be freed with cudaFree(). Every byte starts as 0xff, which reads as NaN or -1,
 * so that an element that nothing wrote cannot pass a check by luck. Never NULL. */
void *device_array(size_t count, size_t item_size);

/* Device memory that holds a copy of `host`. The copy has arrived when this returns. */
void *device_copy_of(const void *host, size_t count, size_t item_size);

/* Ordinary memory that holds a copy of `device`, to be freed with free(). */
void *host_copy_of(const void *device, size_t count, size_t item_size);

/* Pinned host memory, not cleared, to be freed with cudaFreeHost(). Never NULL. */
void *pinned_array(size_t count, size_t item_size);

/* Dies, before anything is allocated, if a job needs more memory than this machine has free. */
void require_memory(size_t host_bytes, size_t device_bytes);

#ifdef __cplusplus
}
#endif
#endif
