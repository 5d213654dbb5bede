/* A kernel stays a plain function, with its own parameters. It only gains a record of their types:
 *
 *     __global__ void k(float *a, int n) { BODY }
 *     void k(float *a, int n) { RECORD OF cusim::Kernel<decltype(a), decltype(n)>; BODY }
 *
 * In the host's copy of the code, k jumps to the launcher in that record (copies.h). Each thread
 * then calls the device's copy. */
#ifndef CUSIM_KERNELS_H
#define CUSIM_KERNELS_H

#include "source.h"

/* The attributes that keep the compiler from changing how a function is called. */
const char *kept_whole(const Source *source);

void rewrite_kernel(Source *source, const Function *kernel);

#endif
