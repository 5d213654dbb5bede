#include "grading/harness/inputs.h"

#include "grading/harness/internal.h"

void expect_unchanged(const char *what, const void *input, const void *before, int n)
{
    stop_recording();
    int *now = host_ints(n);
    CUDA_CHECK(cudaMemcpy(now, input, n * sizeof *now, cudaMemcpyDefault));
    if (memcmp(now, before, n * sizeof *now) == 0) return;
    int first = 0;
    while (memcmp(now + first, (const int *)before + first, sizeof *now) == 0) first++;
    expect_that(false, "%s is an input, and must stay as it is, but %s[%d] was overwritten.", what,
                what, first);
}
