/* What rewritten kernels and variables turn into (see driver/rewrite.c), and the block barrier. */
#ifndef CUSIM_KERNEL_H
#define CUSIM_KERNEL_H

#include <assert.h>
#include <ctype.h>
#include <cusim/calls.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <utility>

/* The runtime changes these between threads. To one thread they are constants, and saying so keeps
 * the compiler from reporting each read of them. */
extern "C" {
extern const uint3 threadIdx, blockIdx, blockDim, gridDim;
alignas(256) extern const char cusim_parameters[CUSIM_PARAMETER_BYTES];
alignas(256) extern char cusim_dynamic_shared[];
}
constexpr int warpSize = 32;

namespace cusim
{
/* Each thread gets its own copy of the parameters, bit for bit, as on a GPU. */
template <class Body> __attribute__((flatten)) void run_thread()
{
    alignas(Body) char copy[sizeof(Body)];
    (__builtin_memcpy)(copy, cusim_parameters, sizeof copy);
    (*(Body *)copy)();
}

template <class Body> CUSIM_INLINE void launch(const char *name, const Body &body)
{
    static_assert(sizeof body <= CUSIM_PARAMETER_BYTES, "a kernel's parameters are too large");
    cusim_launch(name, run_thread<Body>, &body, sizeof body);
}

/* Tells the runtime of a variable before main() starts. */
struct Variable {
    Variable(const volatile void *address, size_t bytes, CusimVariable kind, const char *name,
             const char *file, int line)
    {
        cusim_add_variable(address, bytes, kind, name, file, line);
    }
};

/* The memory of one __shared__ variable. Each has a Tag of its own, which describes it. */
template <class Tag, size_t BYTES> struct Shared {
    static_assert(BYTES <= 48 << 10, "static shared memory is limited to 48 KiB");
    struct Memory {
        alignas(256) char before[CUSIM_MARGIN], bytes[BYTES], after[CUSIM_MARGIN];
        Memory() { Tag::add(bytes); }
    };
    static Memory memory;
};
template <class Tag, size_t BYTES> typename Shared<Tag, BYTES>::Memory Shared<Tag, BYTES>::memory;

CUSIM_INLINE unsigned thread_rank()
{
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}
CUSIM_INLINE unsigned block_size()
{
    return blockDim.x * blockDim.y * blockDim.z;
}
} // namespace cusim

/* A barrier is known by its line. Its address would not do: compilers merge and copy calls. */
#define CUSIM_HERE const char *file = __builtin_FILE(), int line = __builtin_LINE()

CUSIM_INLINE void __syncthreads(CUSIM_HERE)
{
    cusim_block_barrier(0, file, line);
}
CUSIM_INLINE int __syncthreads_count(int vote, CUSIM_HERE)
{
    return cusim_block_barrier(vote, file, line);
}
CUSIM_INLINE int __syncthreads_or(int vote, CUSIM_HERE)
{
    return cusim_block_barrier(vote, file, line) > 0;
}
CUSIM_INLINE int __syncthreads_and(int vote, CUSIM_HERE)
{
    return cusim_block_barrier(!vote, file, line) == 0;
}

CUSIM_INLINE long long clock64()
{
    return cusim_cycles();
}
CUSIM_INLINE void __nanosleep(unsigned ns)
{
    cusim_sleep(ns);
}
CUSIM_INLINE void __trap()
{
    cusim_trap();
}

/* Loads and stores with a hint for the caches. */
// clang-format off
#define CUSIM_LOAD(name) template <class T> CUSIM_INLINE T name(const T *at) { return *at; }
#define CUSIM_STORE(name) template <class T> CUSIM_INLINE void name(T *at, T value) { *at = value; }
CUSIM_LOAD(__ldg) CUSIM_LOAD(__ldca) CUSIM_LOAD(__ldcg) CUSIM_LOAD(__ldcs) CUSIM_LOAD(__ldlu)
CUSIM_STORE(__stcg) CUSIM_STORE(__stcs) CUSIM_STORE(__stwb) CUSIM_STORE(__stwt)
// clang-format on

#endif
