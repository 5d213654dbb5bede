/* The types of CUDA's built-in variables, for gdb. The runtime's definitions replace these, but its
 * debugging facts are removed, so that `step` stays in the user's code. */
#include <vector_types.h>

__attribute__((weak)) uint3 threadIdx, blockIdx;
__attribute__((weak)) dim3 blockDim, gridDim;
