/* Stopping with a clear message. For lessons and tools: a library returns its errors instead. */
#ifndef COMMON_ERRORS_H
#define COMMON_ERRORS_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Wrap every CUDA call in this. A failure names the call, the file and the line, and exits. */
#define CUDA_CHECK(call) cuda_check((call), #call, __FILE__, __LINE__)

void cuda_check(cudaError_t status, const char *call, const char *file, int line);

/* Prints "error: " and the message on standard error, and exits with status 1. */
void die(const char *format, ...) __attribute__((noreturn, format(printf, 1, 2)));

/* Ordinary memory for `count` items, not cleared, to be freed with free(). It never gives NULL. */
void *host_array(size_t count, size_t item_size);

/* Dies, before anything is allocated, if a job needs more memory than this machine has free. */
void require_memory(size_t host_bytes, size_t device_bytes);

#ifdef __cplusplus
}
#endif
#endif
