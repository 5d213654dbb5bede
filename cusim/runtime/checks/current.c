#include "cusim/runtime/checks/current.h"

CurrentOp current;
static bool goes_the_long_way;

void cusim_set_short_cuts(bool on)
{
    goes_the_long_way = !on;
}

bool takes_short_cuts(void)
{
    return !goes_the_long_way;
}
