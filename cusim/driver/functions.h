/* Makes each function say which side it is for, in a way that reaches the assembly (sides.h).
 *
 *     __device__ int f(int a) { BODY }   ->  int f(int a) { cusim::enter<CUSIM_ON_DEVICE>(); BODY }
 *     int g(int a) { BODY }              ->  the same for the host, and a check as it runs
 *     __device__ int h(int a);           ->  a declaration with a visibility that stands for its
 * side
 */
#ifndef CUSIM_FUNCTIONS_H
#define CUSIM_FUNCTIONS_H

#include "source.h"

void rewrite_functions(Source *source);

/* Whether functions in this file can get marks at all. */
bool gets_marks(const Source *source, const SourceFile *file);

bool uses_thrust(const Source *source);

#endif
