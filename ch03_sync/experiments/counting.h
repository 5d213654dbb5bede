/* Votes and histograms. Every pointer is to device memory, and no shim waits for its kernel. */
#ifndef CH03_COUNTING_H
#define CH03_COUNTING_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One Vote for each 32 values, on whether they are positive. */
typedef struct {
    unsigned ballot;
    int count, any, all;
} Vote;

cudaError_t launch_vote(const float *values, size_t n, Vote *votes);

/* How often each byte occurs. */
enum { BINS = 256 };
cudaError_t launch_histogram_global(const unsigned char *bytes, size_t n, unsigned *bins);
cudaError_t launch_histogram_shared(const unsigned char *bytes, size_t n, unsigned *bins);

#ifdef __cplusplus
}
#endif
#endif
