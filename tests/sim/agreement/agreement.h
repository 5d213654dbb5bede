/* CUDA's features, each used by a function that returns whether the result was the one worked out
 * on the host. test_agreement.c runs them on both back ends. */
#ifndef TESTS_SIM_AGREEMENT_H
#define TESTS_SIM_AGREEMENT_H

#include <cuda_runtime.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each of the first two returns 0, or the line of the first claim that is false. */
int check_language(int which);
int check_thrust(void);
enum { LANGUAGE_CHECKS = 7 };

cudaError_t launch_nothing(dim3 grid, dim3 block, size_t shared_bytes, bool cooperative);
cudaError_t allow_shared_bytes(int bytes);
cudaError_t launch_slow_kernel(cudaStream_t stream);
cudaError_t launch_failing_kernel(bool by_assertion);

#ifdef __cplusplus
}
#endif
#endif
