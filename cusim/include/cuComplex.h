/* Complex numbers, as pairs of floats or of doubles. */
#ifndef CUSIM_CUCOMPLEX_H
#define CUSIM_CUCOMPLEX_H

#include <cuda_runtime.h>
#include <math.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

// clang-format off
#define CUSIM_COMPLEX(Complex, Real, f) \
    static inline Complex make_##Complex(Real x, Real y) { Complex z = {x, y}; return z; } \
    static inline Real cuCreal##f(Complex z) { return z.x; } \
    static inline Real cuCimag##f(Complex z) { return z.y; } \
    static inline Real cuCabs##f(Complex z) { return hypot##f(z.x, z.y); } \
    static inline Complex cuConj##f(Complex z) { return make_##Complex(z.x, -z.y); } \
    static inline Complex cuCadd##f(Complex a, Complex b) { return make_##Complex(a.x + b.x, a.y + b.y); } \
    static inline Complex cuCsub##f(Complex a, Complex b) { return make_##Complex(a.x - b.x, a.y - b.y); } \
    static inline Complex cuCmul##f(Complex a, Complex b) \
    { return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); } \
    static inline Complex cuCfma##f(Complex a, Complex b, Complex c) \
    { return cuCadd##f(cuCmul##f(a, b), c); } \
    static inline Complex cuCdiv##f(Complex a, Complex b) \
    { \
        Real size = cuCabs##f(b); /* dividing by it twice keeps its square from overflowing */ \
        Complex turned = cuCmul##f(a, make_##Complex(b.x / size, -b.y / size)); \
        return make_##Complex(turned.x / size, turned.y / size); \
    }
CUSIM_COMPLEX(cuFloatComplex, float, f)
CUSIM_COMPLEX(cuDoubleComplex, double, )

static inline cuComplex make_cuComplex(float x, float y) { return make_cuFloatComplex(x, y); }
static inline cuDoubleComplex cuComplexFloatToDouble(cuComplex z) { return make_double2(z.x, z.y); }
static inline cuComplex cuComplexDoubleToFloat(cuDoubleComplex z)
{ return make_float2((float)z.x, (float)z.y); }
// clang-format on

#endif
