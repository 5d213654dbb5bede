/* The driver API's header. Many programs include it and then use only the runtime API. */
#ifndef CUSIM_CUDA_H
#define CUSIM_CUDA_H

#include <cuda_runtime.h>

#define cuInit cusim_lacks("the driver API")
#define CUcontext cusim_lacks("the driver API")
#define CUdevice cusim_lacks("the driver API")
#define CUdeviceptr cusim_lacks("the driver API")
#define CUmodule cusim_lacks("the driver API")

#endif
