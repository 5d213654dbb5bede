/* atomicAdd and its kin, for the types that CUDA has them for; and the fences. */
#ifndef CUSIM_ATOMICS_H
#define CUSIM_ATOMICS_H

#include <cusim/kernel.h>

namespace cusim
{
template <class T>
CUSIM_INLINE T atomic(CusimAtomicOp op, CusimScope scope, T *address, T value, T compare = T())
{
    uint64_t old = cusim_atomic(op, scope, address, sizeof(T), to_bits(value), to_bits(compare));
    return from_bits<T>(cusim_atomic_result(old));
}
} // namespace cusim

/* They are templates only so that a program's own atomicAdd(double *) may stand beside them. */
// clang-format off
#define CUSIM_SCOPED(DEFINE, name, ...) \
    DEFINE(name, CUSIM_DEVICE_SCOPE, __VA_ARGS__) \
    DEFINE(name##_block, CUSIM_BLOCK_SCOPE, __VA_ARGS__) \
    DEFINE(name##_system, CUSIM_DEVICE_SCOPE, __VA_ARGS__)
#define CUSIM_UPDATE(name, scope, T, op, operand) \
    template <int = 0> __device__ CUSIM_INLINE T name(T *address, T value) \
    { return cusim::atomic<T>(op, scope, address, operand); }
#define CUSIM_SWAP(name, scope, T) \
    template <int = 0> __device__ CUSIM_INLINE T name(T *address, T compare, T value) \
    { return cusim::atomic<T>(CUSIM_CAS, scope, address, value, compare); }
#define CUSIM_ATOMIC(name, T, op) CUSIM_SCOPED(CUSIM_UPDATE, name, T, op, value)
#define CUSIM_INTEGER_ATOMICS(T, min, max) \
    CUSIM_ATOMIC(atomicAdd, T, CUSIM_ADD) \
    CUSIM_ATOMIC(atomicExch, T, CUSIM_EXCHANGE) \
    CUSIM_ATOMIC(atomicAnd, T, CUSIM_AND) \
    CUSIM_ATOMIC(atomicOr, T, CUSIM_OR_BITS) \
    CUSIM_ATOMIC(atomicXor, T, CUSIM_XOR) \
    CUSIM_ATOMIC(atomicMin, T, min) \
    CUSIM_ATOMIC(atomicMax, T, max) \
    CUSIM_SCOPED(CUSIM_SWAP, atomicCAS, T)

CUSIM_INTEGER_ATOMICS(int, CUSIM_MIN_SIGNED, CUSIM_MAX_SIGNED)
CUSIM_INTEGER_ATOMICS(unsigned, CUSIM_MIN, CUSIM_MAX)
CUSIM_INTEGER_ATOMICS(unsigned long long, CUSIM_MIN, CUSIM_MAX)
CUSIM_ATOMIC(atomicMin, long long, CUSIM_MIN_SIGNED)
CUSIM_ATOMIC(atomicMax, long long, CUSIM_MAX_SIGNED)
CUSIM_ATOMIC(atomicAdd, float, CUSIM_ADD_FLOAT)
CUSIM_ATOMIC(atomicAdd, double, CUSIM_ADD_FLOAT)
CUSIM_ATOMIC(atomicExch, float, CUSIM_EXCHANGE)
CUSIM_ATOMIC(atomicInc, unsigned, CUSIM_INC)
CUSIM_ATOMIC(atomicDec, unsigned, CUSIM_DEC)
CUSIM_SCOPED(CUSIM_UPDATE, atomicSub, int, CUSIM_ADD, (int)(0U - value))
CUSIM_SCOPED(CUSIM_UPDATE, atomicSub, unsigned, CUSIM_ADD, 0U - value)
CUSIM_SWAP(atomicCAS, CUSIM_DEVICE_SCOPE, unsigned short)

__device__ CUSIM_INLINE void __threadfence_block() { cusim_fence(CUSIM_BLOCK_SCOPE); }
__device__ CUSIM_INLINE void __threadfence() { cusim_fence(CUSIM_DEVICE_SCOPE); }
__device__ CUSIM_INLINE void __threadfence_system() { cusim_fence(CUSIM_DEVICE_SCOPE); }
// clang-format on

#endif
