/* The C library has no hooks in it, so the linker sends the program's calls here first: a call to
 * memcpy arrives at __wrap_memcpy. Calls from the runtime itself go straight to the library. */
#include "access.h"
#include "grid.h"

#undef NDEBUG /* or assert.h would not declare __assert_fail */
#include <assert.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define READS(address, bytes) bulk_access(address, bytes, false, CALLER)
#define WRITES(address, bytes) bulk_access(address, bytes, true, CALLER)
#define READS_STRING(string) (READS(string, 1), READS(string, strlen(string) + 1))

// clang-format off
#define WRAP(Result, name, parameters, checks, arguments) \
    Result __wrap_##name parameters { checks; return name arguments; }

WRAP(void *, memcpy, (void *to, const void *from, size_t n),
     (READS(from, n), WRITES(to, n)), (to, from, n))
WRAP(void *, memmove, (void *to, const void *from, size_t n),
     (READS(from, n), WRITES(to, n)), (to, from, n))
WRAP(void *, memset, (void *to, int value, size_t n), WRITES(to, n), (to, value, n))
WRAP(int, memcmp, (const void *a, const void *b, size_t n), (READS(a, n), READS(b, n)), (a, b, n))
WRAP(int, bcmp, (const void *a, const void *b, size_t n), (READS(a, n), READS(b, n)), (a, b, n))
WRAP(size_t, strlen, (const char *s), READS_STRING(s), (s))
WRAP(int, strcmp, (const char *a, const char *b), (READS_STRING(a), READS_STRING(b)), (a, b))
WRAP(char *, strcpy, (char *to, const char *from),
     (READS_STRING(from), WRITES(to, strlen(from) + 1)), (to, from))
WRAP(int, puts, (const char *s), READS_STRING(s), (s))
WRAP(size_t, fread, (void *to, size_t size, size_t n, FILE *file),
     WRITES(to, MIN(size * n, size)), (to, size, n, file))
WRAP(size_t, fwrite, (const void *from, size_t size, size_t n, FILE *file),
     READS(from, size * n), (from, size, n, file))
WRAP(ssize_t, read, (int file, void *to, size_t n), WRITES(to, MIN(n, 1)), (file, to, n))
WRAP(ssize_t, write, (int file, const void *from, size_t n), READS(from, n), (file, from, n))

/* These are how a stream's host function can tell another thread that the work is over. */
WRAP(int, pthread_mutex_unlock, (pthread_mutex_t *mutex), host_function_signals(), (mutex))
WRAP(int, sem_post, (sem_t *semaphore), host_function_signals(), (semaphore))
WRAP(int, pthread_create,
     (pthread_t *id, const pthread_attr_t *how, void *(*run)(void *), void *argument),
     host_function_signals(), (id, how, run, argument))

/* Clang 15 and later call these in place of the three above. */
void *__tsan_memcpy(void *, const void *, size_t) __attribute__((alias("__wrap_memcpy")));
void *__tsan_memmove(void *, const void *, size_t) __attribute__((alias("__wrap_memmove")));
void *__tsan_memset(void *, int, size_t) __attribute__((alias("__wrap_memset")));
// clang-format on

int __wrap_printf(const char *format, ...)
{
    char *output = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length =
        cusim_in_device_code() ? vasprintf(&output, format, arguments) : vprintf(format, arguments);
    va_end(arguments);
    if (output && length >= 0) kernel_output_add(output);
    return length;
}

void __wrap___assert_fail(const char *claim, const char *file, unsigned line, const char *function)
{
    extern uint3 threadIdx, blockIdx;
    if (running != KERNEL_CODE) __assert_fail(claim, file, line, function);
    fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
            file, line, device.op->facts.name, blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x,
            threadIdx.y, threadIdx.z, claim);
    kernel_abandon(cudaErrorAssert, "fails an assertion");
}

/* In device code, malloc and new give memory whose bounds are checked. */
static void *device_malloc(size_t bytes)
{
    Region *region = region_allocate(MAX(bytes, 1), UNCHECKED, "allocation in device code",
                                     running == KERNEL_CODE ? place_here() : NULL);
    return region ? region->start : NULL;
}

static bool freed_in_arena(void *pointer)
{
    if (!region_in_arena(pointer)) return false;
    LOCKED;
    Region *region = region_near(pointer);
    if (region && region->space == UNCHECKED && region->start == pointer && !region->freed) {
        access_forget_sites();
        region_free(region, place_here());
        if (running == THRUST_CODE) region_remove(region);
        return true;
    }
    Report *bad = report("invalid-pointer", place_here(), "free or delete is given %s",
                         region ? region_describe(region) : "a wild pointer");
    if (region) region_note(bad, region);
    report_fix(bad,
               "free cudaMalloc's buffers with cudaFree, and cudaMallocHost's with cudaFreeHost");
    report_error(bad);
}

// clang-format off
#define WRAP_ALLOCATE(name) \
    void *name(size_t); \
    void *__wrap_##name(size_t n) { return cusim_in_device_code() ? device_malloc(n) : name(n); }
#define WRAP_FREE(name) \
    void name(void *); \
    void __wrap_##name(void *pointer) { if (!freed_in_arena(pointer)) name(pointer); }
#define WRAP_SIZED_FREE(name) \
    void name(void *, size_t); \
    void __wrap_##name(void *pointer, size_t n) { if (!freed_in_arena(pointer)) name(pointer, n); }

/* The odd names are C++'s new, new[], delete and delete[]. */
WRAP_ALLOCATE(malloc) WRAP_ALLOCATE(_Znwm) WRAP_ALLOCATE(_Znam)
WRAP_FREE(free) WRAP_FREE(_ZdlPv) WRAP_FREE(_ZdaPv)
WRAP_SIZED_FREE(_ZdlPvm) WRAP_SIZED_FREE(_ZdaPvm)
