/* Bad addresses, dead buffers and unwritten values. */
#include "faults.h"

static __global__ void add_one(int *values, int count)
{
    int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    if (i < count) values[i] += 1; // out-of-bounds: far_overrun
}
SCENARIO(far_overrun)
{
    int *values = device_ints(1000);
    add_one<<<4, 256>>>(bug ? values + 9000 : values, 1000);
    return fetch(values + 999) == 1000;
}

SCENARIO(copy_too_long)
{
    int *device = blank_ints(100), *host = pinned_ints(400);
    cudaMemcpy(device, host, bug ? 1600 : 400, cudaMemcpyDefault); // out-of-bounds: copy_too_long
    return fetch(device + 99) == 99;
}

SCENARIO(host_overruns_pinned)
{
    int *host = pinned_ints(10);
    return host[bug ? 10 : 9] == 9; // out-of-bounds: host_overruns_pinned
}

static __global__ void use_tile(int *out, unsigned shift)
{
    __shared__ int tile[4][8], other[32];
    other[threadIdx.x] = 1;
    tile[threadIdx.x / 8 + shift][threadIdx.x % 8] = 2; // out-of-bounds: shared_overrun
    __syncthreads();
    out[threadIdx.x] = tile[0][0] + other[0];
}
SCENARIO(shared_overrun)
{
    int *out = blank_ints(32);
    use_tile<<<1, 32>>>(out, bug);
    return fetch(out) == 3;
}

static __constant__ int table[4] = {1, 2, 3, 4};
static __device__ int counter = 5, history[2];
static __global__ void look_up(int index)
{
    history[1] = counter + table[index]; // out-of-bounds: constant_overrun
}
SCENARIO(constant_overrun)
{
    int result[2];
    look_up<<<1, 1>>>(bug ? 4 : 3);
    cudaMemcpyFromSymbol(result, history, sizeof result);
    return result[0] == 0 && result[1] == 9;
}

SCENARIO(host_reads_variable)
{
    int value = 0;
    cudaMemcpyFromSymbol(&value, counter, sizeof value);
    if (bug) counter++; // invalid-pointer: host_reads_variable
    return value == 5;
}

SCENARIO(variable_as_argument)
{
    void *address = history;
    if (!bug) cudaGetSymbolAddress(&address, history);
    add_one<<<1, 2>>>((int *)address, 2); // invalid-pointer: variable_as_argument
    return fetch((int *)address) == 1;
}

SCENARIO(host_reads_device)
{
    int *values = device_ints(4);
    return (bug ? values[2] : fetch(values + 2)) == 2; // invalid-pointer: host_reads_device
}

SCENARIO(libc_reads_device)
{
    int *values = bug ? device_ints(4) : pinned_ints(4), copy[4];
    memcpy(copy, values, sizeof copy); // invalid-pointer: libc_reads_device
    return copy[3] == 3;
}

SCENARIO(stack_array_in_kernel)
{
    int local[4] = {0}, *values = bug ? local : device_ints(4);
    add_one<<<1, 4>>>(values, 4); // invalid-pointer: stack_array_in_kernel
    return fetch(values) == 1;
}

static __global__ void first_letter(const char *text, int *out)
{
    *out = (unsigned char)text[threadIdx.x] + (unsigned char)"ab"[threadIdx.x];
}
SCENARIO(literal_as_argument)
{
    int *out = blank_ints(1);
    const char *text = bug ? "host" : (const char *)device_ints(1);
    first_letter<<<1, 1>>>(text, out); // invalid-pointer: literal_as_argument
    return fetch(out) == 'a';
}

static __global__ void wide_load(const int *in, int *out)
{
    *out = (int)*(const long long *)in; // invalid-pointer: misaligned
}
SCENARIO(misaligned)
{
    int *out = blank_ints(1);
    wide_load<<<1, 1>>>(device_ints(8) + (bug ? 1 : 2), out);
    return fetch(out) == 2;
}

SCENARIO(wrong_free)
{
    int *host = pinned_ints(4);
    if (bug) free(host); // invalid-pointer: wrong_free
    return bug || cudaFreeHost(host) == cudaSuccess;
}

SCENARIO(double_free)
{
    int *values = device_ints(4);
    cudaFree(values);
    if (bug) cudaFree(values); // use-after-free: double_free
    return bug || (cudaFree(values) == cudaErrorInvalidValue && cudaGetLastError() != cudaSuccess);
}

SCENARIO(pinned_after_free)
{
    int *host = pinned_ints(4);
    if (bug) cudaFreeHost(host);
    return host[1] == 1; // use-after-free: pinned_after_free
}

SCENARIO(used_after_free_async)
{
    cudaStream_t stream = new_stream();
    int *values;
    cudaMallocAsync(&values, 16, stream);
    if (bug) cudaFreeAsync(values, stream);
    cudaMemsetAsync(values, 0, 16, stream); // use-after-free: used_after_free_async
    return fetch(values) == 0;
}

static __global__ void use_heap(int *out, int index)
{
    int *volatile own = new int[4];
    own[index] = 7; // out-of-bounds: device_heap
    out[threadIdx.x] = own[index];
    delete[] own;
}
SCENARIO(device_heap)
{
    int *out = blank_ints(8);
    use_heap<<<1, 8>>>(out, bug ? 4 : 3);
    return fetch(out + 7) == 7;
}

static __global__ void number(int *values)
{
    values[threadIdx.x] = (int)threadIdx.x;
}
SCENARIO(tail_never_written)
{
    int *device = blank_ints(40), host[40], sum = 0;
    number<<<1, bug ? 32 : 40>>>(device);
    cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
    for (int value : host) sum += value; // uninitialized: tail_never_written
    return sum == 780;
}

/* Garbage does no harm if all that comes of it is replaced. */
static __global__ void copy_ints(int *to, const int *from)
{
    to[threadIdx.x] = from[threadIdx.x]; // uninitialized: warm_up_on_garbage
}
SCENARIO(warm_up_on_garbage)
{
    int *in = blank_ints(64), *out = blank_ints(64);
    for (int i = 0; i < 2; i++) copy_ints<<<1, 64>>>(out, in);
    cudaDeviceSynchronize();
    cudaMemset(in, 0, 64 * sizeof *in);
    for (int half = 0; half < (bug ? 1 : 2); half++) copy_ints<<<1, 32>>>(out + 32 * half, in);
    return fetch(out + 63) == 0;
}

static __global__ void negate_ints(int *to, const int *from)
{
    to[threadIdx.x] = -from[threadIdx.x]; // uninitialized: garbage_passed_on
}
SCENARIO(garbage_passed_on)
{
    int *in = blank_ints(32), *middle = blank_ints(32), *out = blank_ints(32);
    negate_ints<<<1, 32>>>(middle, in);
    copy_ints<<<1, 32>>>(out, middle);
    cudaMemset(middle, 0, 32 * sizeof *in);
    if (!bug) copy_ints<<<1, 32>>>(out, middle);
    return cudaDeviceSynchronize() == cudaSuccess;
}

static __global__ void double_ints(int *to, const int *from)
{
    to[threadIdx.x] = 2 * from[threadIdx.x]; // uninitialized: garbage_fetched_then_replaced
}
SCENARIO(garbage_fetched_then_replaced)
{
    int *in = blank_ints(32), *out = blank_ints(32);
    double_ints<<<1, 32>>>(out, in);
    if (bug) fetch(out);
    cudaMemset(out, 0, 32 * sizeof *out);
    return fetch(out) == 0;
}

static __managed__ int prefetched[4];
SCENARIO(prefetch_of_device_memory)
{
    int *values = bug ? device_ints(4) : prefetched;
    cudaMemPrefetchAsync(values, 16, 0); // api-misuse: prefetch_of_device_memory
    add_one<<<1, 4>>>(values, 4);
    return fetch(values) == 1;
}

SCENARIO(managed_not_cleared)
{
    int *values;
    cudaMallocManaged(&values, 12);
    if (!bug) memset(values, 0, 12);
    add_one<<<1, 3>>>(values, 3); // uninitialized: managed_not_cleared
    cudaDeviceSynchronize();
    return values[2] == 1;
}

SCENARIO(garbage_copied_on)
{
    int *first = bug ? blank_ints(8) : device_ints(8), *second = device_ints(8);
    cudaMemcpy(second, first, 32, cudaMemcpyDeviceToDevice);
    add_one<<<1, 8>>>(second, 8); // uninitialized: garbage_copied_on
    return fetch(second) == 1;
}

static __global__ void count_threads(int *out, bool bug)
{
    __shared__ int count;
    if (threadIdx.x == 0 && (!bug || blockIdx.x == 0)) count = 0;
    __syncthreads();
    atomicAdd(&count, 1); // uninitialized: shared_stale_from_last_block
    __syncthreads();
    if (threadIdx.x == 0) out[blockIdx.x] = count;
}
SCENARIO(shared_stale_from_last_block)
{
    int *out = blank_ints(2);
    count_threads<<<2, 50>>>(out, bug);
    return fetch(out + 1) == 50;
}

struct Padded {
    char tag;
    double value;
    short rest;
};
static __global__ void copy_structs(Padded *to, Padded *from)
{
    Padded *mine = &from[threadIdx.x];
    mine->tag = 'x', mine->value = threadIdx.x, mine->rest = 1;
    __syncthreads();
    to[threadIdx.x] = from[7 - threadIdx.x];
}
SCENARIO(padding) // fine: padding
{
    Padded *device = (Padded *)blank_ints(100), host[8];
    copy_structs<<<1, 8>>>(device, device + 8);
    cudaMemcpy(host, device + 8, sizeof host, cudaMemcpyDeviceToHost);
    Padded last = host[7];
    return last.value == 7 && last.rest == 1;
}
