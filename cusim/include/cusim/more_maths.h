/* The rarer maths functions, and the forms that round in a chosen direction. maths.h has the rest.
 */
#ifndef CUSIM_MORE_MATHS_H
#define CUSIM_MORE_MATHS_H

#include <cusim/maths.h>

/* In runtime/libraries/special_functions.c. */
extern "C" {
double cusim_erfcinv(double y) __attribute__((const));
double cusim_erfinv(double y) __attribute__((const));
double cusim_erfcx(double x) __attribute__((const));
double cusim_bessel_i(int order, double x) __attribute__((const));
}

namespace cusim
{
/* Rounds a wider result to a T. The direction is -1 for down, 1 for up, and 0 for towards zero. */
template <class T> inline T rounded(long double exact, int direction)
{
    T nearest = (T)exact;
    if (direction == 0) direction = exact < 0 ? 1 : -1;
    bool is_past = direction > 0 ? nearest < exact : nearest > exact;
    return is_past ? nextafter(nearest, (T)(direction * INFINITY)) : nearest;
}

/* A whole number as a T, or the nearest that a T can hold. */
template <class T> inline T saturated(long double whole, T least, T most)
{
    return whole != whole ? 0 : whole <= least ? least : whole >= most ? most : (T)whole;
}
} // namespace cusim

// clang-format off
#define CUSIM_BOTH_WIDTHS(name, parameters, result) \
    CUSIM_MATHS double name parameters(double) { return result; } \
    CUSIM_MATHS float name##f parameters(float) { return (float)(result); }
#define CUSIM_X(T) (T x)
#define CUSIM_XYZW(T) (T x, T y, T z, T w)
#define CUSIM_N_VALUES(T) (int n, const T *values)
CUSIM_BOTH_WIDTHS(erfinv, CUSIM_X, cusim_erfinv(x))
CUSIM_BOTH_WIDTHS(erfcinv, CUSIM_X, cusim_erfcinv(x))
CUSIM_BOTH_WIDTHS(erfcx, CUSIM_X, cusim_erfcx(x))
CUSIM_BOTH_WIDTHS(normcdfinv, CUSIM_X, -M_SQRT2 * cusim_erfcinv(2.0 * x))
CUSIM_BOTH_WIDTHS(cyl_bessel_i0, CUSIM_X, cusim_bessel_i(0, x))
CUSIM_BOTH_WIDTHS(cyl_bessel_i1, CUSIM_X, cusim_bessel_i(1, x))
CUSIM_BOTH_WIDTHS(norm4d, CUSIM_XYZW, hypot(hypot(x, y), hypot(z, w)))
CUSIM_BOTH_WIDTHS(rnorm4d, CUSIM_XYZW, 1 / norm4d(x, y, z, w))
template <class T> inline double cusim_norm(int n, const T *values)
{ double sum = 0; while (n-- > 0) sum = hypot(sum, (double)values[n]); return sum; }
CUSIM_BOTH_WIDTHS(norm, CUSIM_N_VALUES, cusim_norm(n, values))
CUSIM_BOTH_WIDTHS(rnorm, CUSIM_N_VALUES, 1 / cusim_norm(n, values))
CUSIM_MATHS double norm3d(double x, double y, double z) { return hypot(hypot(x, y), z); }
CUSIM_MATHS double rnorm3d(double x, double y, double z) { return 1 / norm3d(x, y, z); }
CUSIM_MATHS double rhypot(double x, double y) { return 1 / hypot(x, y); }
CUSIM_MATHS double rcbrt(double x) { return 1 / cbrt(x); }
CUSIM_MATHS CusimWide ullmin(CusimWide a, CusimWide b) { return a < b ? a : b; }
CUSIM_MATHS CusimWide ullmax(CusimWide a, CusimWide b) { return a > b ? a : b; }

#define CUSIM_ON_DEVICE_ONLY template <int = 0> __device__ inline
#define CUSIM_DIRECTED(T, name, parameters, exact) \
    CUSIM_ON_DEVICE_ONLY T name##_rd parameters { return cusim::rounded<T>(exact, -1); } \
    CUSIM_ON_DEVICE_ONLY T name##_ru parameters { return cusim::rounded<T>(exact, 1); } \
    CUSIM_ON_DEVICE_ONLY T name##_rz parameters { return cusim::rounded<T>(exact, 0); }
#define CUSIM_DIRECTED_MATHS(T, f, fma) \
    CUSIM_DIRECTED(T, __##f##add, (T a, T b), (long double)a + b) \
    CUSIM_DIRECTED(T, __##f##sub, (T a, T b), (long double)a - b) \
    CUSIM_DIRECTED(T, __##f##mul, (T a, T b), (long double)a * b) \
    CUSIM_DIRECTED(T, __##f##div, (T a, T b), (long double)a / b) \
    CUSIM_DIRECTED(T, __##f##rcp, (T x), 1.0L / x) \
    CUSIM_DIRECTED(T, __##f##sqrt, (T x), sqrtl(x)) \
    CUSIM_DIRECTED(T, fma, (T a, T b, T c), (long double)a * b + c)
CUSIM_DIRECTED_MATHS(float, f, __fmaf)
CUSIM_DIRECTED_MATHS(double, d, __fma)
CUSIM_DIRECTED(float, __double2float, (double x), x)
CUSIM_DIRECTED(float, __int2float, (int x), x)
CUSIM_DIRECTED(float, __uint2float, (unsigned x), x)

#define CUSIM_TO_WHOLE(T, name, Real, least, most) \
    CUSIM_ON_DEVICE_ONLY T name##_rn(Real x) { return cusim::saturated<T>(rint(x), least, most); } \
    CUSIM_ON_DEVICE_ONLY T name##_rz(Real x) { return cusim::saturated<T>(x, least, most); } \
    CUSIM_ON_DEVICE_ONLY T name##_rd(Real x) { return name##_rz(floor(x)); } \
    CUSIM_ON_DEVICE_ONLY T name##_ru(Real x) { return name##_rz(ceil(x)); }
CUSIM_TO_WHOLE(unsigned, __double2uint, double, 0, UINT_MAX)
CUSIM_TO_WHOLE(long long, __double2ll, double, LLONG_MIN, LLONG_MAX)
CUSIM_TO_WHOLE(long long, __float2ll, float, LLONG_MIN, LLONG_MAX)
CUSIM_TO_WHOLE(CusimWide, __double2ull, double, 0, ULLONG_MAX)
CUSIM_TO_WHOLE(CusimWide, __float2ull, float, 0, ULLONG_MAX)
CUSIM_ON_DEVICE_ONLY int __double2int_rd(double x) { return __double2int_rz(floor(x)); }
CUSIM_ON_DEVICE_ONLY int __double2int_ru(double x) { return __double2int_rz(ceil(x)); }
CUSIM_ON_DEVICE_ONLY unsigned __float2uint_rd(float x) { return __double2uint_rd(x); }
CUSIM_ON_DEVICE_ONLY unsigned __float2uint_ru(float x) { return __double2uint_ru(x); }
CUSIM_ON_DEVICE_ONLY double __drcp_rn(double x) { return 1 / x; }
CUSIM_ON_DEVICE_ONLY double __uint2double_rn(unsigned x) { return x; }
CUSIM_ON_DEVICE_ONLY double __ll2double_rn(long long x) { return (double)x; }
CUSIM_ON_DEVICE_ONLY double __ull2double_rn(CusimWide x) { return (double)x; }
CUSIM_ON_DEVICE_ONLY float __ll2float_rn(long long x) { return (float)x; }
CUSIM_ON_DEVICE_ONLY float __ull2float_rn(CusimWide x) { return (float)x; }

CUSIM_ON_DEVICE_ONLY int __hadd(int a, int b) { return ((long long)a + b) >> 1; }
CUSIM_ON_DEVICE_ONLY int __rhadd(int a, int b) { return ((long long)a + b + 1) >> 1; }
CUSIM_ON_DEVICE_ONLY unsigned __uhadd(unsigned a, unsigned b) { return ((CusimWide)a + b) >> 1; }
CUSIM_ON_DEVICE_ONLY unsigned __urhadd(unsigned a, unsigned b) { return ((CusimWide)a + b + 1) >> 1; }
#define CUSIM_DOT_OF_BYTES(T, Byte, Four) \
    CUSIM_ON_DEVICE_ONLY T __dp4a(T a, T b, T sum) \
    { for (int at = 0; at < 32; at += 8) sum += (Byte)(a >> at) * (Byte)(b >> at); return sum; } \
    CUSIM_ON_DEVICE_ONLY T __dp4a(Four a, Four b, T sum) \
    { return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
CUSIM_DOT_OF_BYTES(int, signed char, char4)
CUSIM_DOT_OF_BYTES(unsigned, unsigned char, uchar4)
// clang-format on

#endif
