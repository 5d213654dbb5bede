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

bool launch_has_pointer(uintptr_t address)
{
    for (size_t i = 0; i < current.parameter_bytes / sizeof address; i++)
        if (((const uintptr_t *)current.parameters)[i] == address) return true;
    return false;
}
