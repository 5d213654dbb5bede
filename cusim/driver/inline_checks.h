/* Even an empty call takes longer than most accesses do. So on x86-64 the commonest cases are
 * settled by a few instructions before each hook's call:
 *
 *   - on the device, a thread's local arrays, and memory that is used again (checks/window.h);
 *   - in the host's loops, memory that has just been found safe (memory/host_view.h). */
#ifndef CUSIM_INLINE_CHECKS_H
#define CUSIM_INLINE_CHECKS_H

#include <stdio.h>

/* Both cut up `assembly`. */
void inline_device_checks(char *assembly, FILE *out);
void inline_host_checks(char *assembly, FILE *out);

#endif
