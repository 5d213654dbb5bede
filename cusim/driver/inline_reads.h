/* Puts a short cut before each hook for a read in the device's assembly. runtime/checks/window.h
 * says what it tests, and why. */
#ifndef CUSIM_INLINE_READS_H
#define CUSIM_INLINE_READS_H

#include <stdio.h>

/* `assembly` is cut up. */
void inline_reads(char *assembly, FILE *out);

#endif
