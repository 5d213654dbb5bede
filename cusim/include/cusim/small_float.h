/* half and bfloat16, which differ only in how they share 15 bits between exponent and fraction.
 * Each operation is done in double, and rounded once. */
#ifndef CUSIM_SMALL_FLOAT_H
#define CUSIM_SMALL_FLOAT_H

#include <cuda_runtime.h>
#include <cusim/atomic_update.h>
#include <math.h>
#include <type_traits>

/* In runtime/libraries/small_float.c. They are not inline, as a GPU does each in one step. */
extern "C" unsigned short cusim_to_small(double value, int fraction_bits) __attribute__((const));
extern "C" float cusim_from_small(unsigned short bits, int fraction_bits) __attribute__((const));

// clang-format off
#define CUSIM_SMALL_OPERATOR(T, T2, op, name) \
    inline T operator op(T a, T b) { return (double)(float)a op (float)b; } \
    inline T &operator op##=(T &a, T b) { return a = a op b; } \
    inline T __h##name(T a, T b) { return a op b; } \
    inline T2 operator op(T2 a, T2 b) { return {a.x op b.x, a.y op b.y}; } \
    inline T2 &operator op##=(T2 &a, T2 b) { return a = a op b; } \
    inline T2 __h##name##2(T2 a, T2 b) { return a op b; }
#define CUSIM_SMALL_COMPARISON(T, T2, op, name) \
    inline bool operator op(T a, T b) { return (float)a op (float)b; } \
    inline bool __h##name(T a, T b) { return a op b && a == a && b == b; } \
    inline T2 __h##name##2(T2 a, T2 b) { return {(int)__h##name(a.x, b.x), (int)__h##name(a.y, b.y)}; }
#define CUSIM_SMALL_FUNCTION(T, T2, name, result) \
    inline T h##name(T a) { double x = (float)a; return result; } \
    inline T2 h2##name(T2 a) { return {h##name(a.x), h##name(a.y)}; }

#define CUSIM_SMALL_TYPES(T, T2, FRACTION_BITS) \
    struct T { \
        unsigned short bits; \
        T() = default; \
        template <class Number, class = typename std::enable_if<std::is_arithmetic<Number>::value>::type> \
        CUSIM_INLINE T(Number value) : bits(cusim_to_small((double)value, FRACTION_BITS)) {} \
        CUSIM_INLINE operator float() const { return cusim_from_small(bits, FRACTION_BITS); } \
    }; \
    struct alignas(4) T2 { \
        T x, y; \
        T2() = default; \
        CUSIM_INLINE T2(T low, T high) : x(low), y(high) {} \
    };

#define CUSIM_SMALL_MATHS(T, T2) \
    CUSIM_SMALL_OPERATOR(T, T2, +, add) CUSIM_SMALL_OPERATOR(T, T2, -, sub) \
    CUSIM_SMALL_OPERATOR(T, T2, *, mul) CUSIM_SMALL_OPERATOR(T, T2, /, div) \
    CUSIM_SMALL_COMPARISON(T, T2, ==, eq) CUSIM_SMALL_COMPARISON(T, T2, !=, ne) \
    CUSIM_SMALL_COMPARISON(T, T2, <, lt) CUSIM_SMALL_COMPARISON(T, T2, <=, le) \
    CUSIM_SMALL_COMPARISON(T, T2, >, gt) CUSIM_SMALL_COMPARISON(T, T2, >=, ge) \
    CUSIM_SMALL_FUNCTION(T, T2, sqrt, sqrt(x)) CUSIM_SMALL_FUNCTION(T, T2, rsqrt, 1 / sqrt(x)) \
    CUSIM_SMALL_FUNCTION(T, T2, rcp, 1 / x) CUSIM_SMALL_FUNCTION(T, T2, tanh, tanh(x)) \
    CUSIM_SMALL_FUNCTION(T, T2, exp, exp(x)) CUSIM_SMALL_FUNCTION(T, T2, exp2, exp2(x)) \
    CUSIM_SMALL_FUNCTION(T, T2, log, log(x)) CUSIM_SMALL_FUNCTION(T, T2, log2, log2(x)) \
    CUSIM_SMALL_FUNCTION(T, T2, sin, sin(x)) CUSIM_SMALL_FUNCTION(T, T2, cos, cos(x)) \
    CUSIM_SMALL_FUNCTION(T, T2, floor, floor(x)) CUSIM_SMALL_FUNCTION(T, T2, ceil, ceil(x)) \
    inline T operator+(T a) { return a; } \
    inline T operator-(T a) { return -(float)a; } \
    inline T2 operator+(T2 a) { return a; } \
    inline T2 operator-(T2 a) { return {-a.x, -a.y}; } \
    inline T __hneg(T a) { return -a; } \
    inline T __habs(T a) { return fabsf(a); } \
    inline T __hmax(T a, T b) { return fmaxf(a, b); } \
    inline T __hmin(T a, T b) { return fminf(a, b); } \
    inline T __hfma(T a, T b, T c) { return (double)(float)a * (float)b + (float)c; } \
    inline bool __hisnan(T a) { return a != a; } \
    inline int __hisinf(T a) { return ((float)a == INFINITY) - ((float)a == -INFINITY); } \
    inline T2 __hneg2(T2 a) { return -a; } \
    inline T2 __habs2(T2 a) { return {__habs(a.x), __habs(a.y)}; } \
    inline T2 __hmax2(T2 a, T2 b) { return {__hmax(a.x, b.x), __hmax(a.y, b.y)}; } \
    inline T2 __hmin2(T2 a, T2 b) { return {__hmin(a.x, b.x), __hmin(a.y, b.y)}; } \
    inline T2 __hfma2(T2 a, T2 b, T2 c) { return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)}; } \
    inline T2 __h2div(T2 a, T2 b) { return a / b; }

/* `one` and `two` are how the types are spelt inside these names. */
#define CUSIM_SMALL_CONVERSIONS(T, T2, one, two) \
    inline T __float2##one(float x) { return x; } \
    inline T __float2##one##_rn(float x) { return x; } \
    inline T __double2##one(double x) { return x; } \
    inline T __int2##one##_rn(int x) { return x; } \
    inline T __uint2##one##_rn(unsigned x) { return x; } \
    inline T __ushort_as_##one(unsigned short bits) { return cusim::from_bits<T>(bits); } \
    inline T __short_as_##one(short bits) { return __ushort_as_##one(bits); } \
    inline unsigned short __##one##_as_ushort(T x) { return x.bits; } \
    inline short __##one##_as_short(T x) { return x.bits; } \
    inline float __##one##2float(T x) { return x; } \
    inline int __##one##2int_rn(T x) { return rintf(x); } \
    inline int __##one##2int_rz(T x) { return truncf(x); } \
    inline T2 make_##two(T low, T high) { return {low, high}; } \
    inline T2 __halves2##two(T low, T high) { return {low, high}; } \
    inline T2 __##one##2##two(T x) { return {x, x}; } \
    inline T2 __float2##two##_rn(float x) { return {x, x}; } \
    inline T2 __floats2##two##_rn(float low, float high) { return {low, high}; } \
    inline T2 __float22##two##_rn(float2 pair) { return {pair.x, pair.y}; } \
    inline float2 __##two##2float2(T2 pair) { return {pair.x, pair.y}; } \
    inline T __low2##one(T2 pair) { return pair.x; } \
    inline T __high2##one(T2 pair) { return pair.y; } \
    inline float __low2float(T2 pair) { return pair.x; } \
    inline float __high2float(T2 pair) { return pair.y; }

#ifdef __CUDACC__
#define CUSIM_SMALL_ATOMICS(T, T2) \
    CUSIM_INLINE T atomicAdd(T *at, T value) \
    { return cusim::update(CUSIM_DEVICE_SCOPE, at, [=](T old) { return old + value; }); } \
    CUSIM_INLINE T2 atomicAdd(T2 *at, T2 value) \
    { return {atomicAdd(&at->x, value.x), atomicAdd(&at->y, value.y)}; }
#else
#define CUSIM_SMALL_ATOMICS(T, T2)
#endif

#define CUSIM_SMALL_FLOAT(T, T2, FRACTION_BITS, one, two) \
    CUSIM_SMALL_TYPES(T, T2, FRACTION_BITS) CUSIM_SMALL_MATHS(T, T2) \
    CUSIM_SMALL_CONVERSIONS(T, T2, one, two) CUSIM_SMALL_ATOMICS(T, T2)
// clang-format on

#endif
