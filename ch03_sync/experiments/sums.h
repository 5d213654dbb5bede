/* An array to add up, with an answer that can be checked exactly. Floats round, so their sum
 * usually depends on the order of the additions. These are small odd whole numbers of either sign,
 * whose partial sums stay far below 2^24: nothing rounds, and one value missed always shows. */
#ifndef CH03_SUMS_H
#define CH03_SUMS_H

#include "../kernels.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { MOST_BLOCKS = THREADS };

/* Every pointer is to device memory. */
typedef struct {
    float *values; /* aligned to 16 bytes, as cudaMalloc's are; rungs 5 to 7 refuse others */
    size_t n;
    float *total;
    float *block_sums; /* room for MOST_BLOCKS, for the kernels that add without atomics */
} Sum;

/* Puts the CPU's answer in *want. */
Sum sum_create(size_t n, double *want);
void sum_destroy(Sum job);

/* Overwrites the total, so that the last kernel's answer cannot pass for the next one's. */
void sum_spoil(Sum job);

/* Waits, and fetches the total. */
float sum_total(Sum job);

/* Both of those, with one launch between them. */
float sum_run(cudaError_t (*launch)(Sum), Sum job);

#ifdef __cplusplus
}
#endif
#endif
