/* Thrust, against the C++ library. */
#include "agreement.h"

#include "common/lab/data.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <vector>

#define CLAIM(fact)                                                                                \
    if (!(fact)) return __LINE__

template <class T> static std::vector<T> on_host(const thrust::device_vector<T> &device)
{
    std::vector<T> host(device.size());
    thrust::copy(device.begin(), device.end(), host.begin());
    return host;
}

int check_thrust(void)
{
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
