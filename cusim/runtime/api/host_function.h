/* Host functions in streams. */
#ifndef CUSIM_API_HOST_FUNCTION_H
#define CUSIM_API_HOST_FUNCTION_H

#include "cusim/runtime/api/work.h"

cudaError_t submit_host_function(Stream *stream, cudaHostFn_t function, void *data);

/* Lets the stream's host functions finish, unless one seems to be waiting for the host. */
void await_host_functions(Stream *stream);

#endif
