#include "arrays.h"

#include "common/lab/buffers.h"
#include "common/lab/card.h"
#include "common/lab/data.h"
#include "common/lab/verify.h"

#include <stdlib.h>
#include <string.h>

float *small_numbers(size_t count, unsigned seed)
{
    float *numbers = host_array(count, sizeof *numbers);
    uint64_t state = seed, bits = 0;
    for (size_t i = 0; i < count; i++, bits /= 16) {
        if (i % 16 == 0) bits = random_next(&state);
        int number = (int)(bits % 16) - 8;
        numbers[i] = (float)(number < 0 ? number : number + 1);
    }
    return numbers;
}

Arrays arrays_create(size_t in_count, size_t out_count)
{
    /* The card's own copy, for the floor, needs as much again. */
    size_t bytes = (in_count + 2 * out_count) * sizeof(float);
    require_memory(2 * bytes, 2 * bytes);
    Arrays arrays = {.values = small_numbers(in_count, 1), .out_count = out_count};
    arrays.want = host_array(out_count, sizeof(float));
    arrays.got = host_array(out_count, sizeof(float));
    arrays.in = device_copy_of(arrays.values, in_count, sizeof(float));
    arrays.out = device_array(out_count, sizeof(float));
    return arrays;
}

void arrays_destroy(Arrays arrays)
{
    free(arrays.values);
    free(arrays.want);
    free(arrays.got);
    CUDA_CHECK(cudaFree(arrays.in));
    CUDA_CHECK(cudaFree(arrays.out));
}

bool arrays_verify(Arrays arrays, const char *name, double tolerance)
{
    size_t bytes = arrays.out_count * sizeof(float);
    CUDA_CHECK(cudaMemcpy(arrays.got, arrays.out, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemset(arrays.out, 0xff, bytes));
    return memcmp(arrays.got, arrays.want, bytes) == 0 ||
           verify_floats(name, arrays.got, arrays.want, arrays.out_count, tolerance);
}

void table_start_with_copy(size_t floats_moved)
{
    table_start("floor: a copy", card_copy_ms(floats_moved * sizeof(float) / 2));
}
