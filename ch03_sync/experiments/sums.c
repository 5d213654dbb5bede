#include "sums.h"

#include "common/errors.h"
#include "common/lab/buffers.h"
#include "common/lab/data.h"

#include <stdlib.h>

Sum sum_create(size_t n, double *want)
{
    require_memory(n * sizeof(float), n * sizeof(float));
    float *values = host_array(n, sizeof *values);
    uint64_t seed = 1;
    long long total = 0;
    for (size_t i = 0; i < n; i++) {
        int odd = 2 * (int)(random_next(&seed) % 8) - 7;
        values[i] = (float)odd;
        total += odd;
    }
    *want = (double)total;

    Sum job = {device_copy_of(values, n, sizeof *values), n, device_array(1, sizeof(float)),
               device_array(MOST_BLOCKS, sizeof(float))};
    free(values);
    return job;
}

void sum_destroy(Sum job)
{
    CUDA_CHECK(cudaFree(job.values));
    CUDA_CHECK(cudaFree(job.total));
    CUDA_CHECK(cudaFree(job.block_sums));
}

void sum_spoil(Sum job)
{
    CUDA_CHECK(cudaMemset(job.total, 0xff, sizeof *job.total));
}

float sum_total(Sum job)
{
    float total;
    CUDA_CHECK(cudaMemcpy(&total, job.total, sizeof total, cudaMemcpyDeviceToHost));
    return total;
}

float sum_run(cudaError_t (*launch)(Sum), Sum job)
{
    sum_spoil(job);
    CUDA_CHECK(launch(job));
    return sum_total(job);
}
