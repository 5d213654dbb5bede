/* The C library's memory, string, maths, thread and allocation calls. wrap.h says how they get
 * here. */
#include "cusim/runtime/base/lock.h"
#include "cusim/runtime/intercept/wrap.h"
#include "cusim/runtime/memory/region_report.h"

#include <math.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

// clang-format off
WRAP(void *, memcpy, (void *to, const void *from, size_t n),
     (CHECK_READ(from, n), CHECK_WRITE(to, n)), (to, from, n))
WRAP(void *, memmove, (void *to, const void *from, size_t n),
     (CHECK_READ(from, n), CHECK_WRITE(to, n)), (to, from, n))
WRAP(void *, memset, (void *to, int value, size_t n), CHECK_WRITE(to, n), (to, value, n))
WRAP(int, memcmp, (const void *a, const void *b, size_t n),
     (CHECK_READ(a, n), CHECK_READ(b, n)), (a, b, n))
WRAP(int, bcmp, (const void *a, const void *b, size_t n),
     (CHECK_READ(a, n), CHECK_READ(b, n)), (a, b, n))
WRAP(size_t, strlen, (const char *s), CHECK_STRING(s), (s))
WRAP(int, strcmp, (const char *a, const char *b), (CHECK_STRING(a), CHECK_STRING(b)), (a, b))
WRAP(char *, strcpy, (char *to, const char *from),
     (CHECK_STRING(from), CHECK_WRITE(to, strlen(from) + 1)), (to, from))

/* These give a second result through a pointer, which a kernel may aim at a buffer. */
#define WRAP_MATHS(Real, f) \
    WRAP(void, sincos##f, (Real x, Real sine[], Real cosine[]), \
         (CHECK_WRITE(sine, sizeof x), CHECK_WRITE(cosine, sizeof x)), (x, sine, cosine)) \
    WRAP(Real, modf##f, (Real x, Real whole[]), CHECK_WRITE(whole, sizeof x), (x, whole)) \
    WRAP(Real, frexp##f, (Real x, int *power), CHECK_WRITE(power, sizeof(int)), (x, power)) \
    WRAP(Real, remquo##f, (Real x, Real y, int *times), \
         CHECK_WRITE(times, sizeof(int)), (x, y, times))
WRAP_MATHS(float, f) WRAP_MATHS(double, )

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
