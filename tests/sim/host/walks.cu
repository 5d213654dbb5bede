#include "walks.h"

#define WALK static __attribute__((noinline)) long

WALK forwards(const int *values, int count)
{
    long total = 0;
    for (int i = 0; i < count; i++) total = total / 2 + values[i];
    return total;
}

WALK backwards(const int *values, int count)
{
    long total = 0;
    for (int i = count - 1; i >= 0; i--) total = total / 2 + values[i];
    return total;
}

WALK every_third(const int *values, int count)
{
    long total = 0;
    for (int i = (count - 1) % 3; i < count; i += 3) total += values[i];
    return total;
}

/* Its first step is not like the others. */
WALK with_a_leap(const int *values, int count)
{
    long total = 0;
    for (int at = 0, next = count / 2; at < count; at = next++) total += values[at];
    return total;
}

WALK in_uneven_steps(const int *values, int count)
{
    long total = 0;
    for (int i = 0; i < count; i++) total += values[i] * values[i * i % count];
    return total;
}

/* Its branches depend on the data, and a comparison of floats takes two of them. */
WALK with_branches(const int *values, int count)
{
    long total = 0;
    for (int i = 0; i < count; i++) {
        float value = (float)values[i];
        if (value == 3) continue;
        total += value > 6 ? values[i / 2] : 1;
    }
    return total;
}

extern "C" const Walk WALKS[WALK_COUNT] = {forwards,    backwards,       every_third,
                                           with_a_leap, in_uneven_steps, with_branches};
