/* Makes each Thrust algorithm one operation in its stream.
 *
 * Every algorithm hands its policy on with `name(derived_cast(strip_const(policy)), ...)`. The
 * macro at the end slips a temporary into that expression, and a temporary lives exactly as long as
 * the call. So there is no list of algorithms to keep, and none can bypass its stream. */
#ifndef CUSIM_THRUST_SCOPE_H
#define CUSIM_THRUST_SCOPE_H

/* These hand a policy on in the same way, but are no algorithms. So they come before the macro. */
#include <thrust/detail/select_system.h>
#include <thrust/memory.h>
#include <thrust/mr/allocator.h>
#include <thrust/per_device_resource.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub
{
inline void throw_on_error(cudaError_t status, const char *what = "");

/* The algorithms here work in memory of the simulator's own. But a GPU would ask once for scratch
 * and write to it, and allocators are written for that, so the same happens here. */
template <class Allocator> size_t scratch_items(const CusimAlgorithm &call)
{
    return (call.scratch_bytes - 1) / sizeof(typename Allocator::value_type) + 1;
}
template <class Allocator> void take_scratch(Allocator &allocator, CusimAlgorithm &call)
{
    call.scratch = raw_pointer_cast(allocator.allocate(scratch_items<Allocator>(call)));
    call.has_scratch = true;
}
template <class Allocator> void give_back_scratch(Allocator &allocator, CusimAlgorithm &call)
{
    typedef decltype(allocator.allocate(1)) Pointer;
    allocator.deallocate(Pointer((decltype(raw_pointer_cast(Pointer())))call.scratch),
                         scratch_items<Allocator>(call));
}

/* A policy may have no allocator, or a memory resource in place of one. */
inline void take_scratch(NoAllocator, CusimAlgorithm &) {}
inline void give_back_scratch(NoAllocator, CusimAlgorithm &) {}
template <class Resource> void take_scratch(Resource *resource, CusimAlgorithm &call)
{
    mr::allocator<char, Resource> allocator(resource);
    take_scratch(allocator, call);
}
template <class Resource> void give_back_scratch(Resource *resource, CusimAlgorithm &call)
{
    mr::allocator<char, Resource> allocator(resource);
    give_back_scratch(allocator, call);
}

/* As on a GPU, the allocator is asked before any data is touched, and may throw. */
template <class Derived> void needs_scratch(execution_policy<Derived> &policy, size_t bytes = 64)
{
    CusimAlgorithm *call = cusim_algorithm();
    if (!call || call->scratch_bytes > 0) return;
    call->scratch_bytes = bytes;
    cusim_algorithm_end();
    take_scratch(thrust::detail::derived_cast(policy).allocator(), *call);
    cusim_algorithm_resume(call);
}

/* Does one step of an algorithm: now, or each time that a graph is launched. */
template <class Step> void perform(Step step)
{
    if (!cusim_algorithm_keeps([](void *kept) { (*(Step *)kept)(); }, &step, sizeof step)) step();
}

template <class Derived> struct Scope {
    Derived &policy;
    CusimAlgorithm call;
    bool outermost;

    Scope(Derived &given, const char *name, cudaMemcpyKind direction)
        : policy(given), outermost(cusim_algorithm_begin(&call, name, given.stream(), direction))
    {
    }
    Scope(const Scope &) = delete;
    ~Scope() noexcept(false)
    {
        if (!outermost || !cusim_algorithm()) return; /* none runs if the allocator has thrown */
        cusim_algorithm_end();
        cudaError_t status = cusim_algorithm_issue(&call, policy.nosync());
        if (call.has_scratch) give_back_scratch(policy.allocator(), call);
        throw_on_error(status);
    }
};

template <class Base> struct NoScope {
    const Base &policy;
};

template <class Derived> using IsOurs = std::is_base_of<execution_policy<Derived>, Derived>;

template <class Derived, typename std::enable_if<IsOurs<Derived>::value, int>::type = 0>
Scope<Derived> enter(const thrust::detail::execution_policy_base<Derived> &base,
                     const char *name = __builtin_FUNCTION())
{
    Derived &policy = thrust::detail::derived_cast(thrust::detail::strip_const(base));
    return {policy, name, policy.direction()};
}

template <class Derived, typename std::enable_if<!IsOurs<Derived>::value, int>::type = 0>
NoScope<thrust::detail::execution_policy_base<Derived>>
enter(const thrust::detail::execution_policy_base<Derived> &policy)
{
    return {policy};
}
} // namespace cuda_cub
THRUST_NAMESPACE_END

#define strip_const(given) strip_const(::thrust::cuda_cub::enter(given).policy)

#endif
