#include "common/lab/data.h"

#include <string.h>

/* SplitMix64 (Steele, Lea and Flood): a counter, scrambled. */
uint64_t random_next(uint64_t *state)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

uint64_t random_below(uint64_t *state, uint64_t limit)
{
    return random_next(state) % limit;
}

void fill_bytes(void *bytes, size_t count, uint64_t seed)
{
    unsigned char *next = bytes;
    uint64_t bits;
    for (; count >= sizeof bits; count -= sizeof bits, next += sizeof bits) {
        bits = random_next(&seed);
        memcpy(next, &bits, sizeof bits);
    }
    bits = random_next(&seed);
    if (count > 0) memcpy(next, &bits, count);
}

void fill_ints(int *values, size_t count, int low, int high, uint64_t seed)
{
    uint64_t choices = (uint64_t)((int64_t)high - low) + 1;
    for (size_t i = 0; i < count; i++)
        values[i] = (int)(low + (int64_t)random_below(&seed, choices));
}

void fill_floats(float *values, size_t count, float low, float high, uint64_t seed)
{
    const float steps = 1 << 24; /* as many as a float can tell apart */
    for (size_t i = 0; i < count; i++)
        values[i] = low + (high - low) * ((float)(random_next(&seed) >> 40) / steps);
}
