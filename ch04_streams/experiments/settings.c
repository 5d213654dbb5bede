#include "settings.h"

Settings settings = {.chunks = 8, .buffers = 2};
static Rig rig;

const Rig *the_rig(void)
{
    if (rig.n == 0) rig = rig_create(settings.n);
    return &rig;
}

void destroy_the_rig(void)
{
    if (rig.n > 0) rig_destroy(&rig);
}
