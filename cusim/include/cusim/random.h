/* The generator behind every kind that cuRAND offers, on the host and on the device. It is
 * SplitMix64, so the numbers are as good, but are not NVIDIA's. */
#ifndef CUSIM_RANDOM_H
#define CUSIM_RANDOM_H

#include <math.h>
#include <stdint.h>

#define CUSIM_RANDOM static inline __attribute__((always_inline))

typedef struct {
    uint64_t key, position;
} CusimRandom;

CUSIM_RANDOM uint64_t cusim_scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebULL;
    return bits ^ bits >> 31;
}

CUSIM_RANDOM uint64_t cusim_random_key(uint64_t seed, uint64_t sequence)
{
    return cusim_scramble(cusim_scramble(seed + 1) + sequence);
}

CUSIM_RANDOM uint64_t cusim_random_bits(CusimRandom *state)
{
    return cusim_scramble(state->key + ++state->position * 0x9e3779b97f4a7c15ULL);
}

/* As in cuRAND, 1 is possible and 0 is not. */
CUSIM_RANDOM double cusim_random_uniform(CusimRandom *state)
{
    return (double)((cusim_random_bits(state) >> 11) + 1) / 9007199254740992.0;
}

/* The Box-Muller transform. */
CUSIM_RANDOM double cusim_random_normal(CusimRandom *state)
{
    double radius = sqrt(-2 * log(cusim_random_uniform(state)));
    return radius * cos(6.283185307179586 * cusim_random_uniform(state));
}

/* Counts arrivals in a time of `mean`. Where that would be slow, a normal curve is close enough. */
CUSIM_RANDOM unsigned cusim_random_poisson(CusimRandom *state, double mean)
{
    if (mean > 500) return (unsigned)fmax(0, mean + sqrt(mean) * cusim_random_normal(state) + 0.5);
    unsigned count = 0;
    for (double left = exp(mean); (left *= cusim_random_uniform(state)) > 1;) count++;
    return count;
}

#endif
