#include "arrays.h"

#include "common/data.h"
#include "common/errors.h"
#include "common/verify.h"

#include <stdlib.h>
#include <string.h>

size_t array_length;

Arrays arrays_create(void)
{
    size_t n = array_length, bytes = n * sizeof(unsigned);
    require_memory(6 * bytes, 3 * bytes); /* with room for what the parts add */
    Arrays arrays = {.n = n, .bytes = bytes, .original = host_array(n, sizeof(unsigned))};
    fill_bytes(arrays.original, bytes, 1);

    arrays.ordinary = host_array(n, sizeof(unsigned)); /* malloc, checked */
    CUDA_CHECK(cudaMallocHost((void **)&arrays.pinned, bytes));
    CUDA_CHECK(cudaMalloc((void **)&arrays.device, bytes));

    memcpy(arrays.ordinary, arrays.original, bytes);
    memcpy(arrays.pinned, arrays.original, bytes);
    CUDA_CHECK(cudaMemcpy(arrays.device, arrays.original, bytes, cudaMemcpyHostToDevice));
    return arrays;
}

void arrays_destroy(Arrays *arrays)
{
    free(arrays->original);
    free(arrays->ordinary);
    CUDA_CHECK(cudaFreeHost(arrays->pinned));
    CUDA_CHECK(cudaFree(arrays->device));
}

void step_on_cpu(unsigned *values, size_t n)
{
    for (size_t i = 0; i < n; i++) values[i] = 3 * values[i] + 1;
}

bool arrays_check(const Arrays *arrays, const unsigned *got, int steps)
{
    /* Any number of steps comes to one multiplication and one addition. */
    unsigned times = 1, plus = 0;
    for (int i = 0; i < steps; i++) {
        times = 3 * times;
        plus = 3 * plus + 1;
    }

    unsigned *copy = host_array(arrays->n, sizeof *copy);
    CUDA_CHECK(cudaMemcpy(copy, got, arrays->bytes, cudaMemcpyDefault));
    size_t i = 0;
    while (i < arrays->n && copy[i] == times * arrays->original[i] + plus) i++;
    free(copy);
    return verify(i == arrays->n, "element %zu, after %d steps", i, steps);
}
