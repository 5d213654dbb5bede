/* libcu++'s atomics, and NVTX. */
#include "checks.h"

#include <cuda/atomic>
#include <new>
#include <nvtx3/nvToolsExt.h>

struct Totals {
    cuda::atomic<int, cuda::thread_scope_device> count, flag;
    float sum;
    int largest, message, received;
};

static __global__ void use_atomics(Totals *totals)
{
    int me = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    totals->count++;
    cuda::atomic_ref<float, cuda::thread_scope_device>(totals->sum)
        .fetch_add(0.5F, cuda::memory_order_relaxed);
    cuda::atomic_ref<int, cuda::thread_scope_device>(totals->largest).fetch_max(me);
    if (me == 0) {
        while (totals->flag.load(cuda::memory_order_acquire) == 0) continue;
        totals->received = totals->message;
    } else if (me == 64) {
        totals->message = 42;
        totals->flag.store(1, cuda::memory_order_release);
    }
}

int check_atomics(void)
{
    Managed<Totals> totals(1);
    new (totals.at) Totals{{0}, {0}, 0, 0, 0, 0};
    nvtxRangePushA("atomics");
    use_atomics<<<2, 64>>>(totals.at);
    nvtxRangePop();
    CLAIM(!cudaDeviceSynchronize());
    CLAIM(totals[0].sum == 64 && totals[0].largest == 127 && totals[0].received == 42);
    int expected = 128;
    CLAIM(totals[0].count.compare_exchange_strong(expected, 1) && totals[0].count.load() == 1);
    return 0;
}
