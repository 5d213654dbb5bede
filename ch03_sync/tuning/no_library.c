/* For the simulator, and for a toolkit that has no cuBLAS. */
#include "library.h"

Multiplier *library_open(void)
{
    return NULL;
}

void library_close(void) {}
