/* The matrix product of cuBLAS, NVIDIA's own library, to measure ours against. It comes from
 * gpu/cublas.c where the toolkit has cuBLAS, and from no_library.c anywhere else. */
#ifndef CH03_TUNING_LIBRARY_H
#define CH03_TUNING_LIBRARY_H

#include "kernels.h"

/* NULL if there is no cuBLAS. Otherwise call library_close() when you have done with it. */
Multiplier *library_open(void);
void library_close(void);

#endif
