/* Turns preprocessed CUDA into C++ that the host's compiler accepts, without moving any line. What
 * it adds is declared in include/cusim/rewritten.h.
 *
 *     functions.h   each function says which side it is for
 *     kernels.h     a kernel is a plain function, with a record of its parameters
 *     launches.h    a launch is an ordinary call
 *     variables.h   __shared__, __device__ and __constant__ variables get records too
 *     locals.h      a local variable that may never be set is checked
 *
 * Here, `cudaFoo(a);` becomes `cudaFoo(a), cusim_result_dropped("cudaFoo");`. */
#ifndef CUSIM_REWRITE_H
#define CUSIM_REWRITE_H

#include "source.h"

/* Errors are counted in the source. */
void rewrite(Source *source, FILE *out);

#endif
