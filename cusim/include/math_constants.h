/* The commonly used ones of CUDA's named numbers. */
#ifndef CUSIM_MATH_CONSTANTS_H
#define CUSIM_MATH_CONSTANTS_H

#define CUDART_INF_F __builtin_inff()
#define CUDART_INF __builtin_inf()
#define CUDART_NAN_F __builtin_nanf("")
#define CUDART_NAN __builtin_nan("")
#define CUDART_MAX_NORMAL_F __FLT_MAX__
#define CUDART_PI_F 3.14159265358979323846F
#define CUDART_PI 3.14159265358979323846

#endif
