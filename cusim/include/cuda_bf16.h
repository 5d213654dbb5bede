/* bfloat16: a float's range, with 8 bits of precision. */
#ifndef CUSIM_CUDA_BF16_H
#define CUSIM_CUDA_BF16_H

#ifdef __cplusplus
#include <cuda_fp16.h>

CUSIM_SMALL_FLOAT(__nv_bfloat16, __nv_bfloat162, 7, bfloat16, bfloat162)
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif

#endif
