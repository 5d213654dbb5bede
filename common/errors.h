/* Stopping with a clear message. For lessons and tools: a library returns its errors instead.
 * Everything is in this header, so there is nothing to link. */
#ifndef COMMON_ERRORS_H
#define COMMON_ERRORS_H

#include <cuda_runtime.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Wrap every CUDA call in this. A failure names the call, the file and the line, and exits. */
#define CUDA_CHECK(call) cuda_check((call), #call, __FILE__, __LINE__)

/* Prints "error: " and the message on standard error, and exits with status 1. */
__attribute__((noreturn, format(printf, 1, 2))) static inline void die(const char *format, ...)
{
    fflush(stdout);
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

static inline const char *cuda_advice(cudaError_t status)
{
    switch (status) {
    case cudaErrorMemoryAllocation: return "\nTry a smaller size.";
    case cudaErrorNoKernelImageForDevice:
        return "\nThis was built for another GPU. Build it again on this machine.";
    case cudaErrorUnsupportedPtxVersion:
        return "\nThe driver is older than the toolkit. Build again on this machine, or update "
               "the driver.";
    case cudaErrorNoDevice:
    case cudaErrorInsufficientDriver:
        return "\nWith no GPU, build with cusim in place of nvcc, or with make.";
    default: return "";
    }
}

static inline void cuda_check(cudaError_t status, const char *call, const char *file, int line)
{
    if (status == cudaSuccess) return;
    die("%s:%d: %s failed: %s (%s)%s", file, line, call, cudaGetErrorString(status),
        cudaGetErrorName(status), cuda_advice(status));
}

/* malloc() for `count` items, which never gives NULL. The memory is not cleared. */
static inline void *host_array(size_t count, size_t item_size)
{
    size_t bytes = count * item_size;
    void *array = count <= SIZE_MAX / item_size ? malloc(bytes ? bytes : 1) : NULL;
    if (!array) die("out of host memory for %zu items of %zu bytes", count, item_size);
    return array;
}

#endif
