/* The simulated card. include/cusim/card.h lists its properties. */
#ifndef CUSIM_BASE_CARD_H
#define CUSIM_BASE_CARD_H

#include "cusim/runtime/base/base.h"

#include <cuda_runtime_api.h>

/* It reports few SMs, to keep programs small, but kernels are timed on all of an H100's. */
enum { TIMED_SMS = 132 };
#define CYCLES_PER_MS 1.98e6

const struct cudaDeviceProp *card(void);

/* A program that has asked how many SMs there are may size its grids from the answer. */
void card_note_sms_asked(void);
bool card_sms_were_asked(void);

/* Only NVIDIA's compiler knows how many registers a thread needs. This is CUSIM_REGISTERS, or 32.
 */
int assumed_registers(void);

typedef struct {
    int blocks;        /* how many one SM holds at once */
    const char *limit; /* what keeps it from holding more */
} Occupancy;

Occupancy occupancy_of(unsigned threads, size_t shared_bytes, int registers);

/* The same, with the assumed registers. */
int blocks_per_sm(unsigned threads, size_t shared_bytes);

#endif
