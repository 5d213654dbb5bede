/* Draws one warp's lanes against sectors or banks, and says how to do better. */
#ifndef CUSIM_TIMING_PICTURE_H
#define CUSIM_TIMING_PICTURE_H

#include "cusim/runtime/timing/spots.h"

/* It goes on from a line that names the spot, and has not been ended. */
void picture_print(FILE *file, const Spot *spot);

#endif
