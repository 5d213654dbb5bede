/* The maths functions that CUDA has and C lacks (include/cusim/more_maths.h). */
#include <math.h>

/* exp(x * x) * erfc(x). For large x the factors leave the range of numbers, but a series holds. */
double cusim_erfcx(double x)
{
    if (x < 100) return (double)(expl((long double)x * x) * erfcl(x));
    double small = 1 / (2 * x * x);
    return (1 - small * (1 - 3 * small * (1 - 5 * small))) / x * M_2_SQRTPI / 2;
}

/* Newton's method on log(erfc(x)), which is nearly a parabola and so converges from anywhere. */
double cusim_erfcinv(double y)
{
    if (!(y > 0 && y < 2)) return y == 0 ? INFINITY : y == 2 ? -INFINITY : NAN;
    if (y > 1) return -cusim_erfcinv(2 - y);
    double x = sqrt(-log(y));
    for (int step = 0; step < 8; step++) {
        double scaled = cusim_erfcx(x);
        x += (log(scaled) - x * x - log(y)) * scaled / M_2_SQRTPI;
    }
    return x;
}

double cusim_erfinv(double y)
{
    if (!(fabs(y) < 0.5)) return copysign(cusim_erfcinv(1 - fabs(y)), y);
    double x = y; /* near 0, 1 - y would lose its digits */
    for (int step = 0; step < 6; step++) x -= (erf(x) - y) / (M_2_SQRTPI * exp(-x * x));
    return x;
}

/* The modified Bessel function of order 0 or 1, by its power series. */
double cusim_bessel_i(int order, double x)
{
    double term = order == 0 ? 1 : x / 2, sum = term;
    for (int k = 1; fabs(term) > fabs(sum) * 1e-17; k++) sum += term *= x * x / 4 / k / (k + order);
    return sum;
}
