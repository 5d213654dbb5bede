#include "repeats.h"

#include <stdio.h>

static __constant__ unsigned setting;
static __managed__ unsigned runs;

/* It has no hooks, so the count is no part of what a launch is seen to read and write. */
static __device__ __attribute__((noinline, no_sanitize("thread"))) void count_run()
{
    runs++;
}

static __global__ void any_kernel(Kernel kernel, const unsigned *in, unsigned *out)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i == 0) count_run();
    if (i >= ITEMS) return;
    if (kernel == DOUBLE || (kernel == EVERY_THIRD && i % 3 == 1)) out[i] = 2 * in[i];
    if (kernel == ACCUMULATE) out[i] += in[i];
    if (kernel == COUNT_IN) atomicAdd(&out[i % 4], in[i]);
    if (kernel == CLAMP) out[i] = min(out[i], in[i]);
    if (kernel == ADD_SETTING) out[i] = in[i] + setting;
    if (kernel == PRINT && i < 2) printf("%u%c", in[i], i ? '\n' : ' ');
}

void launch(Kernel kernel, const unsigned *in, unsigned *out)
{
    any_kernel<<<(ITEMS + 127) / 128, 128>>>(kernel, in, out);
}

static __global__ void store(unsigned **slot, unsigned *pointer)
{
    *slot = pointer;
}

void store_pointer(unsigned **slot, unsigned *pointer)
{
    store<<<1, 1>>>(slot, pointer);
}

static __global__ void add(unsigned *const *slot, unsigned *)
{
    ++**slot;
}

void add_through(unsigned *const *slot, unsigned *unused)
{
    add<<<1, 1>>>(slot, unused);
}

void set_setting(unsigned value)
{
    cudaMemcpyToSymbol(setting, &value, sizeof value);
}

unsigned real_runs(void)
{
    cudaDeviceSynchronize();
    return runs;
}
