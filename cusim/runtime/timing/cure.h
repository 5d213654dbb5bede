/* Says in a sentence why a spot wastes what it does, and what to change. */
#ifndef CUSIM_TIMING_CURE_H
#define CUSIM_TIMING_CURE_H

#include "cusim/runtime/timing/spots.h"

void cure_print(FILE *file, const Spot *spot);

#endif
