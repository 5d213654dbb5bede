/* Host functions in streams. Like all work, one runs when it is issued, and is checked as an
 * operation of its stream. */
#include "cusim/runtime/api/call.h"
#include "cusim/runtime/api/issue.h"
#include "cusim/runtime/checks/access.h"

static Op *begin(cudaStream_t handle)
{
    Op *op = op_new(CUSIM_HOST_FUNCTION, call_name(), stream_find(handle), call_place());
    access_begin(op, HOST_FUNCTION);
    return op;
}

/* If it has signalled another thread, the host may know by that route that the work is over. */
static cudaError_t end(Op *op)
{
    access_end();
    op_issue(op);
    if (current.has_signalled) host_wait((Point){op->clock, 0}, PROMISED);
    return cudaSuccess;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t handle, cudaHostFn_t function, void *data)
{
    CUDA_CALL;
    if (!function) return fail_null();
    Op *op = begin(handle);
    function(data);
    return end(op);
}

cudaError_t cudaStreamAddCallback(cudaStream_t handle, cudaStreamCallback_t callback, void *data,
                                  unsigned flags)
{
    CUDA_CALL;
    if (!callback || flags)
        return fail(cudaErrorInvalidValue, "the callback is NULL or the flags are not 0",
                    "pass a function, and 0");
    Op *op = begin(handle);
    callback(handle, cudaSuccess, data);
    return end(op);
}
