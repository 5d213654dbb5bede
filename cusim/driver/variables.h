/* Rewrites the declarations of CUDA's own kinds of variable, so that the runtime knows of each.
 *
 *     __device__ int a[4];       ->  int a[4]; and a record of it (include/cusim/records.h)
 *     __shared__ int a[4];       ->  struct S { int a[4]; }; static auto &a = memory with margins;
 *     extern __shared__ int a[]; ->  typedef int T[]; static auto &a = the launch's dynamic memory;
 *
 * Through the struct, the compiler does the hard work of reading the type. */
#ifndef CUSIM_VARIABLES_H
#define CUSIM_VARIABLES_H

#include "source.h"

/* For the declaration that has a CUDA qualifier at `mark`. */
void rewrite_variables(Source *source, int mark);

/* For the word `static` in device code: such a variable is in device memory without a mark. */
void rewrite_static(Source *source, int index);

#endif
