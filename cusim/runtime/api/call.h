/* What every CUDA call has in common: one lock, the caller's place, error codes, and handles.
 *
 * An error code is no bug if the program looks at it. One that it throws away, and that
 * cudaGetLastError never collects, is reported. */
#ifndef CUSIM_CALL_H
#define CUSIM_CALL_H

#include "cusim/runtime/base/report.h"

#include <cusim/calls.h>

/* What this host thread is running now. */
typedef enum { HOST_CODE, KERNEL_CODE, THRUST_CODE, HOST_FUNCTION } Running;
extern __thread Running running;

/* The lock can be taken again by the thread that holds it. */
int lock(void);
void unlock(void);
void unlock_at_end_of_scope(const int *unused);
#define LOCKED const int locked __attribute__((cleanup(unlock_at_end_of_scope), unused)) = lock()

/* The first line of each API function. After a kernel has failed, every call fails. */
#define CUDA_CALL                                                                                  \
    LOCKED;                                                                                        \
    if (call_begin(__func__)) return call_sticky_error()

cudaError_t call_begin(const char *name);
cudaError_t call_begin_at(const char *name, const Place *place);
cudaError_t call_sticky_error(void);
const char *call_name(void);
const Place *call_place(void);

/* Each returns the error, for the API function to return in turn. */
cudaError_t fail(cudaError_t error, const char *why, const char *fix);
cudaError_t fail_with(cudaError_t error, Report *if_unchecked);
cudaError_t fail_null(void);

/* A kernel's failure, which the host learns of when it next waits. */
void fail_kernel(cudaError_t error, Report *if_unchecked);
void call_host_waited(void);
void call_forget_errors(void);

void unsupported(const char *what) __attribute__((noreturn));

/* Streams and events. Using one that is dead, or never was, is undefined in CUDA: no error code is
 * promised, so it is reported at once. */
void handle_add(void *handle, const char *type);
void handle_check(const void *handle, const char *type);
void handle_kill(const void *handle);
void handle_each_live(void (*visit)(void *handle, const char *type, const Place *made));

/* Counts a request for a resource, and says whether cusim_fail_request() wants it refused. */
bool request_is_refused(void);

#endif
