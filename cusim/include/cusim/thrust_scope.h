/* Makes each Thrust algorithm one operation in its stream.
 *
 * Every algorithm hands its policy on with `name(derived_cast(strip_const(policy)), ...)`. The
 * macro at the end slips a temporary into that expression, and a temporary lives exactly as long as
 * the call. So there is no list of algorithms to keep, and none can bypass its stream. */
#ifndef CUSIM_THRUST_SCOPE_H
#define CUSIM_THRUST_SCOPE_H

#include <exception>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub
{
inline void throw_on_error(cudaError_t status, const char *what = "");
template <class Derived> void issue(Derived &policy, NoAllocator, size_t bytes);
template <class Derived, class Allocator>
void issue(Derived &policy, Allocator &allocator, size_t bytes);
template <class Derived, class Resource>
void issue(Derived &policy, Resource *resource, size_t bytes);

template <class Derived> struct Scope {
    Derived &policy;
    bool outermost;

    Scope(Derived &given, const char *name)
        : policy(given), outermost(cusim_thrust_begin(name, given.stream(), given.direction()))
    {
    }
    Scope(const Scope &) = delete;
    ~Scope() noexcept(false)
    {
        if (outermost) issue(policy, policy.allocator(), cusim_thrust_end());
    }
};

template <class Base> struct NoScope {
    const Base &policy;
};

template <class Derived> using IsOurs = std::is_base_of<execution_policy<Derived>, Derived>;

template <class Derived, typename std::enable_if<IsOurs<Derived>::value, int>::type = 0>
Scope<Derived> enter(const thrust::detail::execution_policy_base<Derived> &policy,
                     const char *name = __builtin_FUNCTION())
{
    return {thrust::detail::derived_cast(thrust::detail::strip_const(policy)), name};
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
