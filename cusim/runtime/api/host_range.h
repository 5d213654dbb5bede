/* Whether the host's side of a copy stays inside its object. A GPU cannot tell, and would read or
 * overwrite whatever lies next. */
#ifndef CUSIM_API_HOST_RANGE_H
#define CUSIM_API_HOST_RANGE_H

#include "cusim/runtime/base/base.h"

/* Reports a range of ordinary memory that overruns its block of the heap, its variable or its stack
 * frame. `who` begins the sentence, as in "cudaMemcpy writes". */
void check_host_range(const char *start, size_t bytes, const char *who);

#endif
