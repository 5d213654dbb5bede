/* The questions of cusim.h that need only the log. */
#ifndef CUSIM_API_INSPECT_H
#define CUSIM_API_INSPECT_H

#include "cusim/runtime/base/base.h"

/* Counts a request for a resource, and says whether cusim_fail_request() wants it refused. */
bool request_is_refused(void);

#endif
