/* Checks the local variables of device code. They live in registers, where no hook sees them.
 *
 *     float sum;         ->  float sum; cusim::unset(sum);
 *     sum += a[i];       ->  (cusim::check_set(sum), sum) += a[i];
 *
 * Most variables are plainly set before they are read, and are left as they are. */
#ifndef CUSIM_LOCALS_H
#define CUSIM_LOCALS_H

#include "source.h"

/* Does nothing unless a declaration begins at `index`. */
void rewrite_locals(Source *source, int index);

#endif
