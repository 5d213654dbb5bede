/* The program's kernels, and the CUDA calls that ask about one. */
#ifndef CUSIM_API_KERNELS_H
#define CUSIM_API_KERNELS_H

#include <cuda_runtime_api.h>
#include <cusim/records.h>

/* By the address that host code has for it. NULL if that is no kernel's. */
const CusimKernelEntry *kernel_at(const void *address);
const CusimKernelEntry *kernel_of_launcher(void (*launcher)(void));
cudaError_t fail_not_kernel(void);

/* What a launch of it may ask for. */
size_t kernel_most_threads(const CusimKernelEntry *entry);
size_t kernel_most_dynamic_shared(const CusimKernelEntry *entry);

#endif
