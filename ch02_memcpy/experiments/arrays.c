#include "arrays.h"

#include "common/errors.h"
#include "common/lab/buffers.h"
#include "common/lab/data.h"
#include "common/lab/verify.h"

#include <stdlib.h>
#include <string.h>

size_t array_length;
static Arrays kept;

static void allocate(Arrays *arrays, size_t n)
{
    size_t bytes = n * sizeof(unsigned);
    require_memory(6 * bytes, 3 * bytes); /* with room for what the parts add */
    *arrays = (Arrays){.n = n, .bytes = bytes};
    arrays->spare = host_array(n, sizeof(unsigned));
    arrays->original = host_array(n, sizeof(unsigned));
    fill_bytes(arrays->original, bytes, 1);

    arrays->ordinary = host_array(n, sizeof(unsigned)); /* malloc, checked */
    CUDA_CHECK(cudaMallocHost((void **)&arrays->pinned, bytes));
    CUDA_CHECK(cudaMalloc((void **)&arrays->device, bytes));
}

Arrays fresh_arrays(void)
{
    if (kept.n == 0) allocate(&kept, array_length);
    memcpy(kept.ordinary, kept.original, kept.bytes);
    memcpy(kept.pinned, kept.original, kept.bytes);
    CUDA_CHECK(cudaMemcpy(kept.device, kept.pinned, kept.bytes, cudaMemcpyHostToDevice));
    return kept;
}

void free_arrays(void)
{
    if (kept.n == 0) return;
    free(kept.original);
    free(kept.spare);
    free(kept.ordinary);
    CUDA_CHECK(cudaFreeHost(kept.pinned));
    CUDA_CHECK(cudaFree(kept.device));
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

    unsigned *copy = arrays->spare;
    CUDA_CHECK(cudaMemcpy(copy, got, arrays->bytes, cudaMemcpyDefault));
    size_t i = 0;
    while (i < arrays->n && copy[i] == times * arrays->original[i] + plus) i++;
    return verify(i == arrays->n, "element %zu, after %d steps", i, steps);
}
