/* Rounding to half or bfloat16, and back. include/cusim/small_float.h declares these for programs.
 */
#ifndef CUSIM_LIBRARIES_SMALL_FLOAT_H
#define CUSIM_LIBRARIES_SMALL_FLOAT_H

unsigned short cusim_to_small(double value, int fraction_bits);
float cusim_from_small(unsigned short bits, int fraction_bits);

#endif
