/* Puts short cuts before the commonest hooks in the device's assembly, so that a thread's local
 * arrays, and shared memory that is read again, cost no call. runtime/checks/window.h has more. */
#ifndef CUSIM_INLINE_READS_H
#define CUSIM_INLINE_READS_H

#include <stdio.h>

/* `assembly` is cut up. */
void inline_reads(char *assembly, FILE *out);

#endif
