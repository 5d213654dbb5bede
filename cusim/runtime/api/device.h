/* The CUDA calls that ask about the card, or act on the whole of it. */
#ifndef CUSIM_API_DEVICE_H
#define CUSIM_API_DEVICE_H

#include <cuda_runtime_api.h>

/* As cudaDeviceSetLimit() last left it. */
size_t device_limit(enum cudaLimit limit);

#endif
