/* Thrust's CUDA system, for the simulator: the policies, and what it means to allocate and to touch
 * an element. Most algorithms are Thrust's own sequential ones, which these policies inherit.
 *
 * Every Thrust header that a program includes is wrapped (see ../../make-headers), so that this
 * file comes first. */
#ifndef CUSIM_THRUST_SYSTEM_H
#define CUSIM_THRUST_SYSTEM_H

#include <cuda_runtime.h>
#include <cusim/thrust_calls.h>
#include <limits>
#include <utility>

#define CCCL_DISABLE_FP16_SUPPORT
#define CCCL_DISABLE_BF16_SUPPORT
#define CCCL_DISABLE_NVFP8_SUPPORT

/* Read the headers of the C++ system, but take the device's types from our namespace. */
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP
#include <thrust/detail/config.h>
#undef __THRUST_DEVICE_SYSTEM_ROOT
// clang-format off
#define __THRUST_DEVICE_SYSTEM_ROOT thrust/system/cpp
// clang-format on
#undef __THRUST_DEVICE_SYSTEM_NAMESPACE
#define __THRUST_DEVICE_SYSTEM_NAMESPACE cuda

#include <thrust/system/cpp/detail/execution_policy.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub
{
struct tag;
struct NoAllocator {
};

/* A derived policy hides whichever of these it changes. */
template <class Derived> struct Defaults : system::detail::sequential::execution_policy<Derived> {
    typedef tag tag_type;
    cudaStream_t stream() const { return 0; }
    bool nosync() const { return false; }
    cudaMemcpyKind direction() const { return cudaMemcpyDeviceToDevice; }
    NoAllocator allocator() const { return {}; }
};

template <class Derived> struct execution_policy;
template <> struct execution_policy<tag> : Defaults<tag> {
};
struct tag : execution_policy<tag> {
};
template <class Derived> struct execution_policy : Defaults<Derived> {
    operator tag() const { return {}; }
};

template <class Allocator> struct Policy : execution_policy<Policy<Allocator>> {
    Allocator its_allocator; /* a reference, if the caller passed a variable */
    cudaStream_t its_stream;
    bool its_nosync;

    constexpr Policy(Allocator from = {}, cudaStream_t stream = 0, bool nosync = false)
        : its_allocator(from), its_stream(stream), its_nosync(nosync)
    {
    }
    cudaStream_t stream() const { return its_stream; }
    bool nosync() const { return its_nosync; }
    Allocator &allocator() { return its_allocator; }

    Policy on(cudaStream_t stream) const { return {its_allocator, stream, its_nosync}; }
    template <class Other> Policy<Other> operator()(Other &&other) const
    {
        return {other, its_stream, its_nosync};
    }
};

/* What Thrust selects when one range is on the host and the other on the device. */
template <cudaMemcpyKind DIRECTION> struct Transfer : execution_policy<Transfer<DIRECTION>> {
    cudaMemcpyKind direction() const { return DIRECTION; }
};
template <class Host, class Device>
Transfer<cudaMemcpyHostToDevice> select_system(cpp::execution_policy<Host> &,
                                               execution_policy<Device> &)
{
    return {};
}
template <class Device, class Host>
Transfer<cudaMemcpyDeviceToHost> select_system(execution_policy<Device> &,
                                               cpp::execution_policy<Host> &)
{
    return {};
}

namespace detail_types
{
typedef Policy<NoAllocator> par_t;
}
constexpr Policy<NoAllocator> par, par_nosync({}, 0, true);
} // namespace cuda_cub

namespace system
{
namespace cuda
{
using cuda_cub::execution_policy;
using cuda_cub::par;
using cuda_cub::par_nosync;
using cuda_cub::tag;
namespace detail = cuda_cub::detail_types;
} // namespace cuda
} // namespace system
namespace cuda = system::cuda;
THRUST_NAMESPACE_END

#include <cusim/thrust_scope.h>

#include <cusim/thrust_elements.h>
#include <cusim/thrust_memory.h>
#include <cusim/thrust_results.h>

#include <cusim/thrust_trees.h>

#include <cusim/thrust_sort.h>

/* With nvcc, the usual Thrust headers bring these along, and programs count on it unawares. */
#include <array>
#include <chrono>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/fill.h>
#include <thrust/for_each.h>
#include <thrust/generate.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/sequence.h>
#include <thrust/swap.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>
#include <unistd.h>

#endif
