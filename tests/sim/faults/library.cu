/* Host code that reaches a buffer through the standard library, at sizes that the compiler knows. */
#include "faults.h"

#include <algorithm>
#include <cstring>
#include <vector>

/* A pinned buffer of 64 ints, with a download into it that is over only if `wait` is set. */
static int *downloading(bool wait)
{
    int *host = pinned_ints(64);
    cudaStream_t stream = new_stream();
    cudaMemcpyAsync(host, device_ints(64), 64 * sizeof(int), cudaMemcpyDeviceToHost, stream);
    if (wait) cudaStreamSynchronize(stream);
    return host;
}

SCENARIO(vector_from_range)
{
    int *host = downloading(!bug);
    std::vector<int> copy(host, host + 64); // host-race: vector_from_range
    return copy[63] == 63;
}

SCENARIO(copy_into_buffer)
{
    int *host = downloading(!bug), ones[8] = {1, 1, 1, 1, 1, 1, 1, 1};
    std::copy(ones, ones + 8, host); // host-race: copy_into_buffer
    cudaDeviceSynchronize();
    return host[7] == 1 && host[8] == 8;
}

SCENARIO(fill_with_bytes)
{
    char *host = (char *)downloading(!bug);
    std::fill(host, host + 40, 'x'); // host-race: fill_with_bytes
    cudaDeviceSynchronize();
    return host[39] == 'x';
}

SCENARIO(equal_ranges)
{
    int *host = downloading(!bug), expected[4] = {0, 1, 2, 3};
    return std::equal(host, host + 4, expected); // host-race: equal_ranges
}

SCENARIO(string_constant)
{
    char *host = (char *)downloading(!bug);
    strcpy(host, "a few words"); // host-race: string_constant
    cudaDeviceSynchronize();
    return host[2] == 'f';
}
