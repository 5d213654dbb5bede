#include "cusim/runtime/base/running.h"

__thread Running running;

bool cusim_in_device_code(void)
{
    return running == KERNEL_CODE || running == THRUST_CODE;
}
