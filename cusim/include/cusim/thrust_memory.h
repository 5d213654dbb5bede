/* Memory under the simulator's Thrust: errors, allocation, scratch, and single elements. */
#ifndef CUSIM_THRUST_MEMORY_H
#define CUSIM_THRUST_MEMORY_H

#include <thrust/detail/function.h>
#include <thrust/detail/pointer.h>
#include <thrust/detail/raw_pointer_cast.h>
#include <thrust/detail/reference.h>
#include <thrust/mr/allocator.h>
#include <thrust/mr/memory_resource.h>
#include <thrust/pair.h>
#include <thrust/system/detail/bad_alloc.h>
#include <thrust/system_error.h>

THRUST_NAMESPACE_BEGIN
namespace system
{
inline const error_category &cuda_category()
{
    static struct : error_category {
        const char *name() const override { return "cuda"; }
        std::string message(int code) const override
        {
            return cudaGetErrorString((cudaError_t)code);
        }
    } category;
    return category;
}
} // namespace system
using system::cuda_category;

namespace cuda_cub
{
inline void throw_on_error(cudaError_t status, const char *what)
{
    if (status == cudaSuccess) return;
    cudaGetLastError();
    if (status == cudaErrorMemoryAllocation)
        throw system::detail::bad_alloc(cudaGetErrorString(status));
    throw system_error(status, cuda_category(), what);
}

/* The algorithm has run by now, in memory of the simulator's own. But a GPU would ask once for
 * scratch and write to it, and allocators are written for that, so the same happens here. */
template <class Derived> void issue(Derived &policy, NoAllocator, size_t bytes)
{
    throw_on_error(cusim_thrust_issue(nullptr, bytes, policy.nosync(), false));
}

template <class Derived, class Allocator>
void issue(Derived &policy, Allocator &allocator, size_t bytes)
{
    const size_t item = sizeof(typename Allocator::value_type), count = (bytes + item - 1) / item;
    if (count == 0) return throw_on_error(cusim_thrust_issue(nullptr, 0, policy.nosync(), true));
    auto scratch = allocator.allocate(count);
    cudaError_t status =
        cusim_thrust_issue(raw_pointer_cast(scratch), bytes, policy.nosync(), true);
    allocator.deallocate(scratch, count);
    throw_on_error(status);
}

template <class Derived, class Resource>
void issue(Derived &policy, Resource *resource, size_t bytes)
{
    mr::allocator<char, Resource> allocator(resource);
    issue(policy, allocator, bytes);
}

template <class Derived> void *malloc(execution_policy<Derived> &, size_t bytes)
{
    void *memory = nullptr;
    if (cusim_in_device_code()) return cusim_thrust_temporary(bytes);
    throw_on_error(cudaMalloc(&memory, bytes));
    return memory;
}

template <class Derived, class Pointer> void free(execution_policy<Derived> &, Pointer memory)
{
    if (cusim_in_device_code()) return cusim_thrust_free_temporary(raw_pointer_cast(memory));
    throw_on_error(cudaFree(raw_pointer_cast(memory)));
}

/* On the host, touching one element of a device_vector is a whole copy. */
template <class Derived, class Pointer>
typename iterator_traits<Pointer>::value_type get_value(execution_policy<Derived> &, Pointer from)
{
    typedef typename iterator_traits<Pointer>::value_type Value;
    if (cusim_in_device_code()) return *raw_pointer_cast(from);
    alignas(Value) char value[sizeof(Value)];
    throw_on_error(cudaMemcpy(value, raw_pointer_cast(from), sizeof value, cudaMemcpyDefault));
    return *(Value *)value;
}

template <class To, class From>
__attribute__((noinline)) void assign_from_host(To *to, From *from, cudaMemcpyKind direction)
{
    tag policy;
    cusim_thrust_begin("an element's assignment", 0, direction);
    *to = *from;
    issue(policy, policy.allocator(), cusim_thrust_end());
}

template <class Derived, class To, class From>
void assign_value(execution_policy<Derived> &, To to, From from)
{
    /* The systems come as (to, from), so a Transfer here points the wrong way. */
    const bool upload = std::is_same<Derived, Transfer<cudaMemcpyDeviceToHost>>::value;
    if (cusim_in_device_code())
        *raw_pointer_cast(to) = *raw_pointer_cast(from);
    else
        assign_from_host(raw_pointer_cast(to), raw_pointer_cast(from),
                         upload ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToDevice);
}

template <class Derived, class A, class B> void iter_swap(execution_policy<Derived> &, A a, B b)
{
    typename iterator_traits<A>::value_type kept = *a;
    *a = *b;
    *b = kept;
}

/* transform and gather are built on these two. Each element counts as a thread of its own,
 * so elements that touch each other's data are seen to race. */
template <class Derived, class Iterator, class Size, class Function>
Iterator for_each_n(execution_policy<Derived> &, Iterator next, Size count, Function function)
{
    thrust::detail::wrapped_function<Function, void> call{function};
    for (Size done = 0; done < count; ++done, (void)++next) {
        cusim_thrust_next_element();
        call(*next);
    }
    cusim_thrust_elements_done();
    return next;
}

template <class Derived, class Iterator, class Function>
Iterator for_each(execution_policy<Derived> &policy, Iterator first, Iterator last,
                  Function function)
{
    return cuda_cub::for_each_n(policy, first, last - first, function);
}

/* Some versions of Thrust build this one on copy, which has no elements to tell apart. */
template <class Derived, class Input, class Map, class Output>
void scatter(execution_policy<Derived> &, Input next, Input last, Map map, Output output)
{
    for (; next != last; ++next, (void)++map) {
        cusim_thrust_next_element();
        const typename iterator_traits<Map>::value_type place = *map;
        output[place] = *next;
    }
    cusim_thrust_elements_done();
}

template <class Pointer, cudaMemoryType TYPE> struct Resource final : mr::memory_resource<Pointer> {
    Pointer do_allocate(size_t bytes, size_t = 0) override
    {
        void *memory = nullptr;
        throw_on_error(TYPE == cudaMemoryTypeDevice ? cudaMalloc(&memory, bytes)
                       : TYPE == cudaMemoryTypeHost ? cudaMallocHost(&memory, bytes)
                                                    : cudaMallocManaged(&memory, bytes));
        return Pointer(memory);
    }
    void do_deallocate(Pointer memory, size_t, size_t) override
    {
        TYPE == cudaMemoryTypeHost ? cudaFreeHost(memory.get()) : cudaFree(memory.get());
    }
};
} // namespace cuda_cub

namespace detail
{
template <class T, class Allocator> class vector_base;
}

namespace system
{
namespace cuda
{
template <class T> using pointer = thrust::pointer<T, tag, tagged_reference<T, tag>>;
template <class T>
using universal_pointer = thrust::pointer<T, tag, typename std::add_lvalue_reference<T>::type>;

typedef cuda_cub::Resource<pointer<void>, cudaMemoryTypeDevice> memory_resource;
typedef cuda_cub::Resource<universal_pointer<void>, cudaMemoryTypeManaged>
    universal_memory_resource;
typedef cuda_cub::Resource<universal_pointer<void>, cudaMemoryTypeHost>
    universal_host_pinned_memory_resource;

template <class T> using allocator = mr::stateless_resource_allocator<T, memory_resource>;
template <class T>
using universal_allocator = mr::stateless_resource_allocator<T, universal_memory_resource>;
template <class T>
using universal_host_pinned_allocator =
    mr::stateless_resource_allocator<T, universal_host_pinned_memory_resource>;

template <class T, class Allocator = allocator<T>>
using vector = thrust::detail::vector_base<T, Allocator>;
template <class T, class Allocator = universal_allocator<T>>
using universal_vector = vector<T, Allocator>;
template <class T>
using universal_host_pinned_vector = vector<T, universal_host_pinned_allocator<T>>;

template <class T = void> pointer<T> malloc(size_t count)
{
    tag policy;
    typedef typename std::conditional<std::is_void<T>::value, char, T>::type Item;
    return pointer<T>((T *)cuda_cub::malloc(policy, count * sizeof(Item)));
}
inline void free(pointer<void> memory)
{
    cuda_cub::throw_on_error(cudaFree(memory.get()));
}
} // namespace cuda
} // namespace system
THRUST_NAMESPACE_END

#endif
