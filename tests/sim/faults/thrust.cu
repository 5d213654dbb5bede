/* Thrust on streams, with allocators, and given the wrong memory. */
#include "faults.h"

#include <thrust/binary_search.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/scatter.h>
#include <thrust/sort.h>
#include <vector>

SCENARIO(thrust_given_host_memory)
{
    std::vector<int> host(50, 1);
    int *values = bug ? host.data() : device_ints(50);
    return thrust::reduce(thrust::device, values, values + 50) == 1225; // invalid-pointer: thrust_given_host_memory
}

SCENARIO(thrust_sorts_stack_array)
{
    int local[4] = {3, 1, 2, 0}, *values = bug ? local : device_ints(4);
    thrust::sort(thrust::device, values, values + 4); // invalid-pointer: thrust_sorts_stack_array
    return fetch(values) == 0;
}

SCENARIO(thrust_range_too_long)
{
    thrust::device_vector<int> values(50, 2);
    return thrust::reduce(values.begin(), values.end() + bug) == 100; // out-of-bounds: thrust_range_too_long
}

SCENARIO(thrust_sorts_garbage)
{
    int *values = blank_ints(50);
    cudaMemset(values, 0, bug ? 100 : 200);
    thrust::sort(thrust::device, values, values + 50); // uninitialized: thrust_sorts_garbage
    return fetch(values) == 0;
}

SCENARIO(vector_resized_under_pointer)
{
    thrust::device_vector<int> values(4, 7);
    int *raw = thrust::raw_pointer_cast(values.data());
    values.resize(bug ? 4000 : 2);
    return fetch(raw) == 7; // use-after-free: vector_resized_under_pointer
}

SCENARIO(scatter_in_place)
{
    thrust::host_vector<int> reversed(50);
    for (int i = 0; i < 50; i++) reversed[i] = 49 - i;
    thrust::device_vector<int> places = reversed, values = reversed, out(50);
    thrust::scatter(values.begin(), values.end(), places.begin(), (bug ? values : out).begin()); // global-race: scatter_in_place
    out[1] = 9;
    return out[49] == 49 && out[1] == 9;
}

SCENARIO(element_read_beside_stream)
{
    thrust::device_vector<int> values(50, 1);
    cudaStream_t stream = new_stream(bug ? cudaStreamNonBlocking : 0);
    cudaMemsetAsync(thrust::raw_pointer_cast(values.data()), 0, 200, stream);
    return values[3] == 0; // stream-race: element_read_beside_stream
}

struct Arena {
    typedef char value_type;
    char *memory;
    char *allocate(size_t) const { return memory; }
    void deallocate(char *, size_t) const {}
};

SCENARIO(arena_shared_by_streams)
{
    Arena first = {(char *)blank_ints(4000)}, second = {(char *)blank_ints(4000)};
    int *a = device_ints(500), *b = device_ints(500);
    thrust::sort(thrust::cuda::par_nosync(first).on(new_stream()), a, a + 500);
    auto policy = thrust::cuda::par_nosync(bug ? first : second).on(new_stream());
    thrust::sort(policy, b, b + 500, thrust::greater<int>()); // stream-race: arena_shared_by_streams
    return fetch(b) == 499;
}

SCENARIO(nosync_does_not_wait)
{
    int *values = pinned_ints(500);
    cudaStream_t stream = new_stream();
    thrust::sort((bug ? thrust::cuda::par_nosync : thrust::cuda::par).on(stream), values, values + 500);
    return values[7] == 7; // host-race: nosync_does_not_wait
}

/* One name, two algorithms: only the search for a single value hands the host a result. */
SCENARIO(only_a_result_waits)
{
    int *sorted = device_ints(50), *found = pinned_ints(50);
    auto policy = thrust::cuda::par_nosync.on(new_stream());
    thrust::lower_bound(policy, sorted, sorted + 50, sorted + 10, sorted + 20, found);
    if (!bug && thrust::lower_bound(policy, sorted, sorted + 50, 7) != sorted + 7) return false;
    bool right = found[0] == 10; // host-race: only_a_result_waits
    thrust::fill(policy, found, found + 50, 3);
    return right && thrust::count(policy, sorted, sorted + 50, 4) == 1 && found[49] == 3;
}
