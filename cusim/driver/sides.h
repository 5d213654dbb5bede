/* Refuses code that uses what belongs to the other side, as nvcc does.
 *
 * Optimised assembly shows that something may be wrong, but inlining has hidden who calls whom. So
 * a suspect file is compiled once more, with nothing inlined, and is judged by that. */
#ifndef CUSIM_SIDES_H
#define CUSIM_SIDES_H

#include "assembly.h"

/* `side` is CUSIM_ON_HOST or CUSIM_ON_DEVICE: the functions to look at. */
bool is_suspect(const Assembly *assembly, const Source *source, CusimSide side);

/* Refuses or warns. Returns whether there was anything to say. */
bool judge_sides(const Assembly *assembly, Source *source, CusimSide side);

/* What optimised device code needs of the GPU, and of other files. */
void check_limits(const Assembly *device, Source *source);

/* Whether it is a call, in device code, of a function that only the host has. */
bool calls_host(const Assembly *assembly, const Symbol *user, const Use *use);

#endif
