/* Runs a launch, by giving its blocks their turns. See scheduler.h. */
#ifndef CUSIM_KERNEL_GRID_H
#define CUSIM_KERNEL_GRID_H

#include "cusim/runtime/kernel/abandon.h"
#include "cusim/runtime/kernel/scheduler.h"

void grid_run(const Launch *launch);

extern uint3 blockIdx;

#endif
