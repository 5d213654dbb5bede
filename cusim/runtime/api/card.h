/* The simulated card, and how much of its memory is taken. */
#ifndef CUSIM_RUNTIME_CARD_H
#define CUSIM_RUNTIME_CARD_H

#include "cusim/runtime/memory/region.h"

#include <cuda_runtime_api.h>

const struct cudaDeviceProp *card(void);
int blocks_per_sm(unsigned threads, size_t shared_bytes);

/* These are in api_memory.c. */
extern size_t device_bytes_used;
cudaError_t allocate(void **pointer, size_t bytes, Space space);
void release(Region *region);

/* A buffer that the program allocated or registered, and has not given back. */
bool is_live_buffer(const Region *region);

#endif
