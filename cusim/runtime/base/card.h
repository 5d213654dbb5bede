/* The simulated card. include/cusim/card.h lists its properties. */
#ifndef CUSIM_BASE_CARD_H
#define CUSIM_BASE_CARD_H

#include "cusim/runtime/base/base.h"

#include <cuda_runtime_api.h>

#define CYCLES_PER_MS 1.98e6

const struct cudaDeviceProp *card(void);

/* How many such blocks one SM holds at once. */
int blocks_per_sm(unsigned threads, size_t shared_bytes);

#endif
