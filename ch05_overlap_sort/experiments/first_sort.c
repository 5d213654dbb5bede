/* Eight pairs through a shim, to see stability, and then a C++ exception arriving as a code. */
#include "first_sort.h"

#include "../kernels.h"

#include "common/errors.h"
#include "common/lab/buffers.h"
#include "common/lab/verify.h"

#include <stdio.h>

enum { COUNT = 8 };

static void print_pairs(const char *label, const int *keys, const int *letters)
{
    printf("%-8s", label);
    for (int i = 0; i < COUNT; i++) printf(" %d%c", keys[i], letters[i]);
    putchar('\n');
}

void first_sort(void)
{
    int keys[COUNT] = {3, 1, 2, 1, 3, 2, 1, 2};
    int letters[COUNT] = {'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'};
    print_pairs("before", keys, letters);

    int *device_keys = device_copy_of(keys, COUNT, sizeof(int));
    int *device_letters = device_copy_of(letters, COUNT, sizeof(int));
    CUDA_CHECK(sort_and_wait(device_keys, device_letters, COUNT, 0));
    CUDA_CHECK(cudaMemcpy(keys, device_keys, sizeof keys, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(letters, device_letters, sizeof letters, cudaMemcpyDeviceToHost));

    print_pairs("after", keys, letters);
    verify_ints("keys", keys, (const int[]){1, 1, 1, 2, 2, 2, 3, 3}, COUNT);
    verify_ints("letters", letters, (const int[]){'b', 'd', 'g', 'c', 'f', 'h', 'a', 'e'}, COUNT);
    puts("The sort is stable: equal keys keep their letters in order.");

    /* An arena that is already lent has no memory to give, so Thrust throws. */
    cudaError_t status = queue_sort(device_keys, device_letters, COUNT, &(Arena){.lent = true}, 0);
    if (verify(status == cudaErrorMemoryAllocation, "the sort should have run out of memory"))
        puts("A second sort was given no working memory, on purpose. As intended, its C++\n"
             "exception reached C as a return code.");

    CUDA_CHECK(cudaFree(device_letters));
    CUDA_CHECK(cudaFree(device_keys));
}
