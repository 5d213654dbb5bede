/* The kernels of test_graphs.c. */
#ifndef TESTS_SIM_GRAPHS_KERNELS_H
#define TESTS_SIM_GRAPHS_KERNELS_H

#include <cuda_runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { ITEMS = 100 };

/* values[i] = 2 * values[i] + term, for ITEMS values. */
cudaError_t launch_step(int *values, int term, cudaStream_t stream);
void *step_kernel(void);

/* Sorts ITEMS values with Thrust, and then replaces them with their running sums. */
cudaError_t sort_and_sum(int *values, char *scratch, cudaStream_t stream);

#ifdef __cplusplus
}
#endif
#endif
