/* Thrust, against the C++ library. */
#include "agreement.h"

#include "common/lab/data.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <vector>

#define CLAIM(fact)                                                                                \
    if (!(fact)) return __LINE__

template <class T> static std::vector<T> on_host(const thrust::device_vector<T> &device)
{
    std::vector<T> host;
    thrust::copy(device.begin(), device.end(), std::back_inserter(host));
    return host;
}

struct AddSquare {
    __host__ __device__ float operator()(float x, float y) const { return x + y * y; }
};

/* x -> a * x + b. Chaining these is associative, but not commutative. */
struct Step {
    unsigned a, b;
    bool operator==(Step other) const { return a == other.a && b == other.b; }
};
struct Chain {
    __host__ __device__ Step operator()(Step x, Step y) const
    {
        return {x.a * y.a, x.b * y.a + y.b};
    }
};

static int check_trees()
{
    const int many = 1 << 20;
    auto tenths = thrust::make_constant_iterator(0.1F);
    CLAIM(std::fabs(thrust::reduce(thrust::device, tenths, tenths + many) / (0.1 * many) - 1) <
          1e-4);
    thrust::device_vector<float> twos(1000, 2);
    CLAIM(thrust::reduce(twos.begin(), twos.end(), 0.0F, AddSquare()) != 4000);

    std::vector<Step> steps(5003), want(steps.size());
    fill_bytes(steps.data(), steps.size() * sizeof(Step), 2);
    for (Step &step : steps) step.a |= 1;
    std::partial_sum(steps.begin(), steps.end(), want.begin(), Chain());
    thrust::device_vector<Step> device = steps;
    CLAIM(!(thrust::reduce(device.begin(), device.end(), Step{1, 0}, Chain()) == want.back()));
    thrust::inclusive_scan(device.begin(), device.end(), device.begin(), Chain());
    CLAIM(on_host(device) == want);
    return 0;
}

static int check_segments()
{
    const std::vector<int> keys = {7, 7, 7, 2, 7, 7}, values = {1, 2, 3, 4, 5, 6};
    thrust::device_vector<int> key = keys, value = values, out(6);
    thrust::exclusive_scan(value.begin(), value.end(), out.begin(), 10);
    CLAIM(on_host(out) == std::vector<int>({10, 11, 13, 16, 20, 25}));
    thrust::inclusive_scan_by_key(key.begin(), key.end(), value.begin(), out.begin());
    CLAIM(on_host(out) == std::vector<int>({1, 3, 6, 4, 5, 11}));
    thrust::exclusive_scan_by_key(key.begin(), key.end(), value.begin(), out.begin(), 10);
    CLAIM(on_host(out) == std::vector<int>({10, 11, 13, 10, 10, 15}));
    auto ends = thrust::reduce_by_key(key.begin(), key.end(), value.begin(),
                                      thrust::make_discard_iterator(), out.begin());
    out.erase(ends.second, out.end());
    CLAIM(on_host(out) == std::vector<int>({6, 4, 11}));
    return 0;
}

/* It learns how much scratch a sort needs, which Thrust asks for before it touches the data. */
struct Question {
    typedef char value_type;
    char *allocate(size_t bytes) const { throw bytes; }
    void deallocate(char *, size_t) const {}
};

static int check_scratch_comes_first()
{
    Question question;
    thrust::device_vector<int> keys = std::vector<int>{3, 1, 2};
    try {
        thrust::stable_sort(thrust::cuda::par(question), keys.begin(), keys.end());
    } catch (size_t bytes) {
        CLAIM(bytes >= 3 * sizeof(int) && on_host(keys) == std::vector<int>({3, 1, 2}));
        return 0;
    }
    return __LINE__;
}

/* Keys of each width, with values of an odd size that tell where they came from. */
template <class Key, template <class...> class Order> static int check_sort_of()
{
    std::vector<int> numbers(1009);
    fill_ints(numbers.data(), numbers.size(), -100000, 100000, sizeof(Key));
    std::vector<Key> keys;
    std::vector<int3> want;
    for (int number : numbers) {
        want.push_back({(int)keys.size(), number, 0});
        keys.push_back((Key)(number % 3 ? number : number % 5) / (Key)4);
    }
    thrust::device_vector<Key> sorted = keys;
    thrust::device_vector<int3> values = want;
    thrust::stable_sort_by_key(sorted.begin(), sorted.end(), values.begin(), Order<Key>());
    std::stable_sort(want.begin(), want.end(),
                     [&](int3 a, int3 b) { return Order<Key>()(keys[a.x], keys[b.x]); });
    std::vector<int3> got = on_host(values);
    std::vector<Key> got_keys = on_host(sorted);
    for (size_t i = 0; i < want.size(); i++)
        CLAIM(got[i].x == want[i].x && got[i].y == want[i].y && got_keys[i] == keys[want[i].x]);
    return 0;
}

int check_thrust(void)
{
    for (auto check :
         {check_trees, check_segments, check_scratch_comes_first,
          check_sort_of<signed char, thrust::less>, check_sort_of<unsigned short, thrust::greater>,
          check_sort_of<double, thrust::greater>})
        if (int line = check()) return line;

    std::vector<int> numbers(1009), want(numbers.size());
    fill_ints(numbers.data(), numbers.size(), -500, 500, 1);
    thrust::device_vector<int> device = numbers;

    thrust::inclusive_scan(device.begin(), device.end(), device.begin());
    std::partial_sum(numbers.begin(), numbers.end(), want.begin());
    CLAIM(on_host(device) == want && device.back() == want.back());

    device = numbers;
    thrust::sort(device.begin(), device.end());
    std::sort(numbers.begin(), numbers.end());
    CLAIM(on_host(device) == numbers);

    const std::vector<float> floats = {0.0F, NAN, -0.0F, -1, -NAN, 0.0F, INFINITY};
    thrust::device_vector<float> keys = floats;
    device = std::vector<int>{0, 1, 2, 3, 4, 5, 6};
    thrust::stable_sort_by_key(keys.begin(), keys.end(), device.begin());
    CLAIM(on_host(device) == std::vector<int>({4, 3, 0, 2, 5, 6, 1}));

    try {
        keys.reserve((size_t)1 << 42);
    } catch (const std::bad_alloc &) {
        cudaGetLastError();
        return 0;
    }
    return __LINE__;
}
