#include "common/errors.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void die(const char *format, ...)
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

static const char *advice(cudaError_t status)
{
    switch (status) {
    case cudaErrorMemoryAllocation: return "\nTry a smaller size.";
    case cudaErrorNoKernelImageForDevice:
        return "\nThis was built for another GPU. Run make again on this machine.";
    case cudaErrorUnsupportedPtxVersion:
        return "\nThe driver is older than the toolkit. Run make again on this machine, or update "
               "the driver.";
    default: return "";
    }
}

void cuda_check(cudaError_t status, const char *call, const char *file, int line)
{
    if (status == cudaSuccess) return;
    die("%s:%d: %s failed: %s (%s)%s", file, line, call, cudaGetErrorString(status),
        cudaGetErrorName(status), advice(status));
}

void *host_array(size_t count, size_t item_size)
{
    void *array = reallocarray(NULL, count ? count : 1, item_size);
    if (!array) die("out of host memory for %zu items of %zu bytes", count, item_size);
    return array;
}

static void require(const char *where, size_t needed, size_t available)
{
    if (needed > available)
        die("this size needs %zu MiB of %s memory, and there is %zu MiB. Try a smaller size.",
            needed >> 20, where, available >> 20);
}

void require_memory(size_t host_bytes, size_t device_bytes)
{
    size_t device_free, device_total;
    CUDA_CHECK(cudaMemGetInfo(&device_free, &device_total));
    require("device", device_bytes, device_free);
    require("host", host_bytes, (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE));
}
