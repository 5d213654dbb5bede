/* Half precision. */
#ifndef CUSIM_CUDA_FP16_H
#define CUSIM_CUDA_FP16_H

#ifdef __cplusplus
#include <cusim/small_float.h>

CUSIM_SMALL_FLOAT(__half, __half2, 10, half, half2)
typedef __half half, nv_half;
typedef __half2 half2, nv_half2;
#endif

#endif
