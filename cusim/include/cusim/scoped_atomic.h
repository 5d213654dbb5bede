/* libcu++'s atomic and atomic_ref. In a kernel each operation is a relaxed CUDA atomic, with a
 * fence before it if it releases, and one after it if it acquires. */
#ifndef CUSIM_SCOPED_ATOMIC_H
#define CUSIM_SCOPED_ATOMIC_H

#include <atomic>
#include <cuda_runtime.h>
#include <cusim/atomic_update.h>

namespace cuda
{
enum thread_scope {
    thread_scope_system,
    thread_scope_device,
    thread_scope_block,
    thread_scope_thread = 10
};

using ::std::memory_order;
using ::std::memory_order_acq_rel;
using ::std::memory_order_acquire;
using ::std::memory_order_consume;
using ::std::memory_order_relaxed;
using ::std::memory_order_release;
using ::std::memory_order_seq_cst;

constexpr CusimScope simulated(thread_scope scope)
{
    return scope >= thread_scope_block ? CUSIM_BLOCK_SCOPE : CUSIM_DEVICE_SCOPE;
}

CUSIM_INLINE void atomic_thread_fence(memory_order order, thread_scope scope = thread_scope_system)
{
    if (order == memory_order_relaxed) return;
    cusim_in_device_code() ? cusim_fence(simulated(scope)) : ::std::atomic_thread_fence(order);
}

#define CUSIM_ORDER memory_order order = memory_order_seq_cst

/* The operations, on whatever Holder::address() points to. */
template <class T, thread_scope SCOPE, class Holder> class AtomicOperations
{
    static_assert(sizeof(T) <= 8, "cusim does not support atomics of more than 8 bytes");
    typedef typename ::std::conditional<::std::is_pointer<T>::value, ptrdiff_t, T>::type Step;

    CUSIM_INLINE T *at() const { return static_cast<const Holder *>(this)->address(); }
    static CUSIM_INLINE void before(memory_order order)
    {
        if (order >= memory_order_release) atomic_thread_fence(order, SCOPE);
    }
    static CUSIM_INLINE T after(T result, memory_order order)
    {
        if (order != memory_order_release) atomic_thread_fence(order, SCOPE);
        return result;
    }

    /* The device has an atomic of its own for `op`. On the host, `change` does the same. */
    template <class Change>
    CUSIM_INLINE T modify(CusimAtomicOp op, T value, T compare, memory_order order,
                          Change change) const
    {
        if (!cusim_in_device_code()) return modify(order, change);
        before(order);
        uint64_t old = cusim_atomic(op, simulated(SCOPE), at(), sizeof(T), cusim::to_bits(value),
                                    cusim::to_bits(compare));
        return after(cusim::from_bits<T>(cusim_atomic_result(old)), order);
    }
    template <class Change> CUSIM_INLINE T modify(memory_order order, Change change) const
    {
        before(order);
        if (cusim_in_device_code())
            return after(cusim::update(simulated(SCOPE), at(), change), order);
        T old = load(), wanted = change(old);
        while (!__atomic_compare_exchange(at(), &old, &wanted, false, __ATOMIC_SEQ_CST,
                                          __ATOMIC_SEQ_CST))
            wanted = change(old);
        return old;
    }

  public:
    typedef T value_type;

    CUSIM_INLINE T load(CUSIM_ORDER) const
    {
        T value;
        if (cusim_in_device_code())
            value = cusim::from_bits<T>(cusim_atomic_result(
                cusim_atomic(CUSIM_READ, simulated(SCOPE), at(), sizeof(T), 0, 0)));
        else
            __atomic_load(at(), &value, __ATOMIC_SEQ_CST);
        return after(value, order);
    }
    CUSIM_INLINE bool compare_exchange_strong(T &expected, T wanted, CUSIM_ORDER,
                                              memory_order = memory_order_seq_cst) const
    {
        const uint64_t bits = cusim::to_bits(expected);
        expected = modify(CUSIM_CAS, wanted, expected, order,
                          [=](T old) { return cusim::to_bits(old) == bits ? wanted : old; });
        return cusim::to_bits(expected) == bits;
    }
    CUSIM_INLINE bool compare_exchange_weak(T &expected, T wanted, CUSIM_ORDER,
                                            memory_order = memory_order_seq_cst) const
    {
        return compare_exchange_strong(expected, wanted, order);
    }
    CUSIM_INLINE T fetch_add(Step step, CUSIM_ORDER) const
    {
        auto add = [=](T old) -> T { return old + step; };
        if (!::std::is_arithmetic<T>::value || sizeof(T) < 4) return modify(order, add);
        return modify(::std::is_integral<T>::value ? CUSIM_ADD : CUSIM_ADD_FLOAT, add(T()), T(),
                      order, add);
    }

    // clang-format off
#define CUSIM_MODIFY(name, op, result) \
    CUSIM_INLINE T name(T value, CUSIM_ORDER) const \
    { return modify(op, value, value, order, [=](T old) -> T { return (void)old, result; }); }
    CUSIM_MODIFY(exchange, CUSIM_EXCHANGE, value)
    CUSIM_MODIFY(fetch_and, CUSIM_AND, old & value)
    CUSIM_MODIFY(fetch_or, CUSIM_OR_BITS, old | value)
    CUSIM_MODIFY(fetch_xor, CUSIM_XOR, old ^ value)
    CUSIM_INLINE T fetch_min(T value, CUSIM_ORDER) const
    { return modify(order, [=](T old) { return value < old ? value : old; }); }
    CUSIM_INLINE T fetch_max(T value, CUSIM_ORDER) const
    { return modify(order, [=](T old) { return value > old ? value : old; }); }
    CUSIM_INLINE T fetch_sub(Step step, CUSIM_ORDER) const { return fetch_add(-step, order); }
    CUSIM_INLINE void store(T value, CUSIM_ORDER) const { exchange(value, order); }

    CUSIM_INLINE void wait(T old, CUSIM_ORDER) const { while (load(order) == old) continue; }
    void notify_one() const {}
    void notify_all() const {}
    bool is_lock_free() const { return true; }

    CUSIM_INLINE operator T() const { return load(); }
    CUSIM_INLINE T operator++(int) const { return fetch_add(1); }
    CUSIM_INLINE T operator--(int) const { return fetch_sub(1); }
    CUSIM_INLINE T operator++() const { return fetch_add(1) + 1; }
    CUSIM_INLINE T operator--() const { return fetch_sub(1) - 1; }
    CUSIM_INLINE T operator+=(Step step) const { return fetch_add(step) + step; }
    CUSIM_INLINE T operator-=(Step step) const { return fetch_sub(step) - step; }
    CUSIM_INLINE T operator&=(T value) const { return fetch_and(value) & value; }
    CUSIM_INLINE T operator|=(T value) const { return fetch_or(value) | value; }
    CUSIM_INLINE T operator^=(T value) const { return fetch_xor(value) ^ value; }
};

template <class T, thread_scope SCOPE = thread_scope_system>
class atomic : public AtomicOperations<T, SCOPE, atomic<T, SCOPE>> {
    alignas(sizeof(T)) mutable T held;

  public:
    atomic() = default;
    atomic(const atomic &) = delete;
    constexpr atomic(T value) : held(value) {}
    CUSIM_INLINE T operator=(T value) { return this->store(value), value; }
    CUSIM_INLINE T *address() const { return &held; }
};

template <class T, thread_scope SCOPE = thread_scope_system>
class atomic_ref : public AtomicOperations<T, SCOPE, atomic_ref<T, SCOPE>> {
    T *pointer;

  public:
    CUSIM_INLINE explicit atomic_ref(T &value) : pointer(&value) {}
    CUSIM_INLINE T operator=(T value) const { return this->store(value), value; }
    CUSIM_INLINE T *address() const { return pointer; }
};
// clang-format on

namespace std
{
template <class T> using atomic = ::cuda::atomic<T>;
template <class T> using atomic_ref = ::cuda::atomic_ref<T>;
using ::cuda::atomic_thread_fence;
using ::std::memory_order;
using ::std::memory_order_acq_rel;
using ::std::memory_order_acquire;
using ::std::memory_order_consume;
using ::std::memory_order_relaxed;
using ::std::memory_order_release;
using ::std::memory_order_seq_cst;
} // namespace std
} // namespace cuda

#endif
