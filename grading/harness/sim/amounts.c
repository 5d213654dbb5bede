/* Rules on what was done, and how much of it, applied to the simulator's log of the learner's call.
 */
#include "grading/harness/internal.h"

#include <cusim.h>

size_t first_op, end_op;
static size_t host_accesses;

void observe_start(void)
{
    first_op = cusim_op_count();
    host_accesses = cusim_host_accesses();
}

void observe_end(void)
{
    end_op = cusim_op_count();
    host_accesses = cusim_host_accesses() - host_accesses;
}

void observe_host_work(void)
{
    cusim_mark("host work");
}

bool simulator_has_reported(void)
{
    return false;
}

static const char *const measure_names[] = {
    [LAUNCHES] = "Kernel launches",
    [THREADS_LAUNCHED] = "Threads launched",
    [BYTES_READ_BY_KERNELS] = "Bytes read by your kernels",
    [BYTES_READ_ON_DEVICE] = "Bytes read on the GPU",
    [BUSIEST_THREAD] = "Memory accesses by the busiest thread",
    [GLOBAL_ATOMICS] = "Atomics on global memory",
    [ATOMICS] = "Atomics",
    [SHARED_ACCESSES] = "Accesses to shared memory",
    [UPLOADS] = "Uploads",
    [DOWNLOADS] = "Downloads",
    [BYTES_UPLOADED] = "Bytes uploaded",
    [BYTES_DOWNLOADED] = "Bytes downloaded",
    [PAGEABLE_COPIES] = "Copies to or from ordinary memory",
    [HOST_ACCESSES] = "Memory accesses by the host",
};

static size_t volume(const unsigned sides[3])
{
    return (size_t)sides[0] * sides[1] * sides[2];
}

static size_t amount_in(CusimOp op, Measure measure)
{
    bool kernel = op.kind == CUSIM_KERNEL;
    switch (measure) {
    case LAUNCHES: return kernel;
    case THREADS_LAUNCHED: return kernel ? volume(op.grid) * volume(op.block) : 0;
    case BYTES_READ_BY_KERNELS: return kernel ? op.bytes_read : 0;
    case BYTES_READ_ON_DEVICE: return kernel || op.kind == CUSIM_THRUST ? op.bytes_read : 0;
    case BUSIEST_THREAD: return kernel ? op.busiest_thread_accesses : 0;
    case GLOBAL_ATOMICS: return op.global_atomics;
    case ATOMICS: return op.global_atomics + op.shared_atomics;
    case SHARED_ACCESSES: return op.shared_accesses + op.shared_atomics;
    case UPLOADS: return op.kind == CUSIM_UPLOAD;
    case DOWNLOADS: return op.kind == CUSIM_DOWNLOAD;
    case BYTES_UPLOADED: return op.kind == CUSIM_UPLOAD ? op.bytes_written : 0;
    case BYTES_DOWNLOADED: return op.kind == CUSIM_DOWNLOAD ? op.bytes_written : 0;
    case PAGEABLE_COPIES: return op.pageable;
    case HOST_ACCESSES: return op.kind == CUSIM_HOST_FUNCTION ? op.bytes_read / sizeof(int) : 0;
    }
    return 0;
}

static long long amount(Measure measure)
{
    size_t total = measure == HOST_ACCESSES ? host_accesses : 0;
    for (size_t i = first_op; i < end_op; i++) total += amount_in(cusim_op(i), measure);
    return (long long)total;
}

void expect_at_most(Measure measure, long long limit, const char *why)
{
    expect_that(!at_largest_size || amount(measure) <= limit, "%s\n%s: %lld. The limit is %lld.",
                why, measure_names[measure], amount(measure), limit);
}

void expect_at_least(Measure measure, long long limit, const char *why)
{
    expect_that(!at_largest_size || amount(measure) >= limit, "%s\n%s: %lld. Needed: %lld.", why,
                measure_names[measure], amount(measure), limit);
}

/* The limits leave room for a host that adds up partial results, and for a grid of one warp. */
void expect_device_work(int n)
{
    expect_at_least(BYTES_READ_ON_DEVICE, n * (long long)sizeof(int),
                    "The result is right, but the GPU must do the work.");
    expect_at_most(HOST_ACCESSES, n / 2,
                   "The result is right, but the GPU must do the work: the host may not loop over\n"
                   "the elements, even to copy them. Use cudaMemcpy or memcpy for that.");
    expect_at_most(BUSIEST_THREAD, n / 2, "The result is right, but one thread does the work.");
}

void expect_kernel_work(int n)
{
    expect_device_work(n);
    expect_at_least(BYTES_READ_BY_KERNELS, n * (long long)sizeof(int),
                    "The result is right, but a kernel of your own must do the work.");
}

void expect_few_downloads(void)
{
    expect_that(amount(DOWNLOADS) <= 200,
                "The result is right, but the host fetches one element at a time: %lld downloads.",
                amount(DOWNLOADS));
}

/* An answer that runs anything else on the GPU may have made its keys unique, so it is let be. */
void expect_stable_sorts(const int *keys, int n)
{
    bool unstable = false;
    for (size_t i = first_op; i < end_op; i++) {
        CusimOp op = cusim_op(i);
        if (op.kind != CUSIM_KERNEL && op.kind != CUSIM_THRUST) continue;
        if (strncmp(op.name, "sort_by_key", strlen("sort_by_key")) != 0) return;
        unstable |= cusim_op_writes(i, keys, n * sizeof *keys);
    }
    expect_that(!unstable, "sort_by_key does not promise to keep equal keys in order.");
}

bool fail_next_allocation(const char *why)
{
    if (!at_largest_size) return false;
    printf("once more, with the GPU out of memory. %s\n", why);
    cusim_fail_request(1);
    return true;
}

bool allocation_failed(void)
{
    cudaGetLastError();
    return cusim_fail_request(0);
}
