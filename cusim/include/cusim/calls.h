/* The calls that rewritten kernels, and our C++ headers, make into the simulator's runtime. */
#ifndef CUSIM_CALLS_H
#define CUSIM_CALLS_H

#include <cuda_runtime_api.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
/* Always inlined, so that a return address is in the user's code and a report can name its line. */
#define CUSIM_INLINE inline __attribute__((always_inline))
extern "C" {
#endif

enum {
    CUSIM_PARAMETER_BYTES = 32764,
    CUSIM_MARGIN = 4096, /* empty bytes around a variable, where an overrun can be recognised */
};

typedef enum { CUSIM_DEVICE, CUSIM_CONSTANT, CUSIM_MANAGED, CUSIM_SHARED } CusimVariable;
void cusim_add_variable(const volatile void *address, size_t bytes, CusimVariable kind,
                        const char *name, const char *file, int line);

/* `kernel<<<...>>>(...)` calls the first. The kernel, called like any function, calls the second.
 */
void cusim_configure(const char *name, dim3 grid, dim3 block, size_t shared_bytes CUSIM_OR(0),
                     cudaStream_t stream CUSIM_OR(0));
void cusim_launch(const char *name, void (*thread)(void), const void *parameters, size_t bytes);

/* cudaLaunchKernel has only an address, so it needs a function that knows the parameters' types. */
typedef void CusimCaller(const void *kernel, void **arguments);
void cusim_add_caller(const void *kernel, CusimCaller *caller);

/* Each barrier returns how many threads came to it with `vote` set. */
int cusim_block_barrier(int vote, const char *file, int line);
void cusim_grid_barrier(const char *file, int line);
bool cusim_launch_is_cooperative(void);

typedef enum { CUSIM_SYNC, CUSIM_SHUFFLE, CUSIM_BALLOT, CUSIM_MATCH, CUSIM_ACTIVE } CusimWarpOp;
uint64_t cusim_warp(CusimWarpOp op, unsigned mask, uint64_t value, unsigned source_or_line);

typedef enum {
    CUSIM_ADD,
    CUSIM_ADD_FLOAT,
    CUSIM_INC,
    CUSIM_DEC,
    CUSIM_XOR,
    CUSIM_AND,
    CUSIM_OR_BITS,
    CUSIM_MIN,
    CUSIM_MAX,
    CUSIM_MIN_SIGNED,
    CUSIM_MAX_SIGNED,
    CUSIM_CAS,
    CUSIM_EXCHANGE,
    CUSIM_READ /* an atomic load */
} CusimAtomicOp;

/* The threads that an atomic or a fence is good for. */
typedef enum { CUSIM_BLOCK_SCOPE, CUSIM_DEVICE_SCOPE } CusimScope;
uint64_t cusim_atomic(CusimAtomicOp op, CusimScope scope, void *address, size_t bytes,
                      uint64_t value, uint64_t compare);
void cusim_fence(CusimScope scope);

/* Returns `old`, which cusim_atomic() has just given. The compiler drops a pure call whose result
 * is not used, so this tells the runtime whether the thread looks at what its atomic found. */
uint64_t cusim_atomic_result(uint64_t old) __attribute__((pure, nothrow));

long long cusim_cycles(void);
void cusim_sleep(unsigned ns);
void cusim_trap(void) __attribute__((noreturn));

/* A Thrust algorithm runs between begin, which is true for the outermost one only, and end, which
 * returns the bytes of scratch that a GPU would need. Issuing then puts it in its stream. */
bool cusim_thrust_begin(const char *name, cudaStream_t stream, enum cudaMemcpyKind direction);
size_t cusim_thrust_end(void);
cudaError_t cusim_thrust_issue(void *scratch, size_t bytes, bool nosync, bool own_allocator);
void cusim_thrust_next_element(void);
void cusim_thrust_elements_done(void);
void cusim_thrust_will_sort(const void *array, size_t count, size_t item_bytes);
void cusim_thrust_watch(bool watch);
void *cusim_thrust_temporary(size_t bytes);
void cusim_thrust_free_temporary(void *pointer);
bool cusim_in_device_code(void);

#ifdef __cplusplus
}

namespace cusim
{
/* A value as the 64 bits that the runtime passes around, and back. */
template <class T> CUSIM_INLINE uint64_t to_bits(T value)
{
    static_assert(sizeof value <= 8, "this works on values of up to 8 bytes");
    uint64_t bits = 0;
    (__builtin_memcpy)(&bits, &value, sizeof value);
    return bits;
}
template <class T> CUSIM_INLINE T from_bits(uint64_t bits)
{
    T value;
    (__builtin_memcpy)((void *)&value, &bits, sizeof value);
    return value;
}
} // namespace cusim
#endif
#endif
