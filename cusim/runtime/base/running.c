#include "cusim/runtime/base/running.h"

#include <cusim.h>

__thread Running running;
static bool contrary;

void cusim_set_contrary(bool value)
{
    contrary = value;
}

bool is_contrary(void)
{
    return contrary;
}

bool cusim_in_device_code(void)
{
    return running == KERNEL_CODE || running == THRUST_CODE;
}
