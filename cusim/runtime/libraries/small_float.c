#include "cusim/runtime/libraries/small_float.h"

#include "cusim/runtime/base/base.h"

#include <math.h>
#include <string.h>

enum { SIGN = 0x8000 };

static int bias_of(int fraction_bits)
{
    return (1 << (14 - fraction_bits)) - 1;
}

static double power_of_two(int exponent)
{
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

unsigned short cusim_to_small(double value, int fraction_bits)
{
    if (isnan(value)) return SIGN - 1;
    int bias = bias_of(fraction_bits), sign = signbit(value) ? SIGN : 0;
    if (fabs(value) >= power_of_two(bias + 1)) return sign | (2 * bias + 1) << fraction_bits;
    int exponent = MAX(ilogb(value), 1 - bias); /* below that, numbers lose precision instead */
    /* Its leading 1, and a carry out of rounding, spill over into the exponent, as they should. */
    int digits = (int)lrint(fabs(value) * power_of_two(fraction_bits - exponent));
    return sign | (((exponent + bias - 1) << fraction_bits) + digits);
}

float cusim_from_small(unsigned short bits, int fraction_bits)
{
    int bias = bias_of(fraction_bits), one = 1 << fraction_bits;
    int exponent = (bits & ~SIGN) >> fraction_bits, fraction = bits % one;
    double size = exponent > 2 * bias ? (fraction ? NAN : INFINITY)
                                      : (fraction + (exponent ? one : 0)) *
                                            power_of_two(MAX(exponent, 1) - bias - fraction_bits);
    return (float)(bits & SIGN ? -size : size);
}
