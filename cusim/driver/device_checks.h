/* Even an empty call takes longer than most accesses do. So on x86-64 a few instructions before
 * each hook's call settle the device's commonest cases: a thread's local arrays, and memory that is
 * used again (checks/window.h). */
#ifndef CUSIM_DEVICE_CHECKS_H
#define CUSIM_DEVICE_CHECKS_H

#include <stdio.h>

/* It cuts up `assembly`. */
void inline_device_checks(char *assembly, FILE *out);

#endif
