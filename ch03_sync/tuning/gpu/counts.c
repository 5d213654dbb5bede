/* A program on a GPU cannot see its own counts. */
#include "../counts.h"

bool counts_are_kept(void)
{
    return false;
}

void counts_start(void) {}

Counts counts_stop(void)
{
    return (Counts){0};
}
