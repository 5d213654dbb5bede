/* Three mistakes, made on purpose. Run each by name, and then again with --check. */
#include "mistakes.h"

#include "additions.h"

#include "common/errors.h"
#include "common/lab/buffers.h"
#include "common/lab/data.h"
#include "common/lab/verify.h"

#include <stdio.h>
#include <stdlib.h>

enum { N = 1000 }; /* not a whole number of blocks */

/* Adds an array to itself, and asks CUDA how that went at each point where one can ask. */
static void try_addition(cudaError_t (*launch)(Addition), unsigned threads, bool forget_b)
{
    float a[N], want[N], got[N];
    fill_floats(a, N, -1, 1, 1);
    for (int i = 0; i < N; i++) want[i] = a[i] + a[i];
    Addition job = {device_copy_of(a, N, sizeof *a), NULL, device_array(N, sizeof *a), N, threads};
    if (!forget_b) job.b = job.a;

    printf("  cudaGetLastError after the launch: %s\n", cudaGetErrorName(launch(job)));
    printf("  cudaDeviceSynchronize:             %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    CUDA_CHECK(cudaMemcpy(got, job.c, sizeof got, cudaMemcpyDeviceToHost));
    if (verify_floats("c", got, want, N, 0)) puts("  every sum is right, by luck: add --check");
    CUDA_CHECK(cudaFree(job.a));
    CUDA_CHECK(cudaFree(job.c));
}

void bad_launch(void)
{
    try_addition(launch_vec_add_plain, 2048, false); /* twice what a block may hold */
}

void bad_pointer(void)
{
    /* The simulator would stop at its report. The point here is what CUDA says afterwards. */
    setenv("CUSIM_KEEP_GOING", "1", 1);
    try_addition(launch_vec_add_plain, 256, true);
}

void no_bounds_check(void)
{
    try_addition(launch_vec_add_unchecked, 256, false);
}
