/* Code that reaches a buffer through the standard libraries, which have no hooks in them. */
#include "faults.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <sstream>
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

SCENARIO(printed_string)
{
    char *host = (char *)downloading(!bug);
    return printf("%d %f %Lf %s", 1, 2.0, 3.0L, host) > 0; // host-race: printed_string
}

SCENARIO(streamed_string)
{
    std::ostringstream file;
    char *host = (char *)downloading(!bug);
    file << host; // host-race: streamed_string
    return file.good();
}

SCENARIO(written_to_a_stream)
{
    std::ostringstream file;
    char *host = (char *)downloading(!bug);
    file.write(host, 256); // host-race: written_to_a_stream
    return file.str()[4] == 1;
}

SCENARIO(read_from_a_stream)
{
    std::istringstream file("words");
    char *host = (char *)downloading(!bug);
    file.read(host, 5); // host-race: read_from_a_stream
    return host[4] == 's';
}

static __global__ void split(int *whole, float *real, int threads)
{
    int i = (int)threadIdx.x % threads;
    frexpf(8.0f * (float)(threadIdx.x + 1), &whole[i]); // global-race: second_results
    remquof(7.0f + (float)i, 2, &whole[2 + i]);
    modff(2.5f + (float)i, &real[i]);
    sincosf((float)i, &real[2 + i], &real[4 + i]);
}

static __global__ void add_up(int *whole, const float *real)
{
    whole[0] += whole[2] + (int)(real[0] + real[2] + real[4]);
}

SCENARIO(second_results)
{
    int *whole = blank_ints(4);
    float *real = (float *)blank_ints(6);
    split<<<1, 2>>>(whole, real, bug ? 1 : 2);
    add_up<<<1, 1>>>(whole, real);
    return fetch(whole) == 4 + 4 + 2 + 0 + 1;
}
