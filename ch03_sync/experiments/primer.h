/* The part that sets pthreads beside CUDA. */
#ifndef CH03_PRIMER_H
#define CH03_PRIMER_H

void compare_with_pthreads(void);

#endif
