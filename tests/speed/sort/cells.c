/* Each function prints whole cells, each with the bar that opens it. */
#include "tests/speed/sort/cells.h"

#include <math.h>
#include <stdio.h>

void print_count(size_t count)
{
    if (count >= 1024 && (count & (count - 1)) == 0)
        printf("| 2^%d ", (int)log2((double)count));
    else
        printf("| %zu ", count);
}

void print_ms(double ms)
{
    if (isnan(ms))
        printf("| not installed ");
    else
        printf("| %.*f ", ms < 0.01 ? 4 : ms < 1 ? 3 : ms < 10 ? 2 : 1, ms);
}

void print_beside_floor(Race race)
{
    print_ms(race.library_ms);
    print_ms(race.other_ms);
    printf("| %.0f%% ", 100 * race.other_ms / race.library_ms);
}

void print_against_peer(Race race)
{
    print_ms(race.other_ms);
    print_ms(race.library_ms);
    printf("| %.2fx ", race.other_ms / race.library_ms);
}
