#include "cusim/runtime/api/launch.h"

#include "cusim/runtime/api/call.h"
#include "cusim/runtime/api/issue.h"
#include "cusim/runtime/api/pointer.h"
#include "cusim/runtime/api/work.h"
#include "cusim/runtime/base/card.h"
#include "cusim/runtime/checks/access.h"
#include "cusim/runtime/kernel/grid.h"
#include "cusim/runtime/timing/counts.h"

#include <stdlib.h>
#include <string.h>
#include <unwind.h>

typedef struct {
    const void *address;
    CusimCaller *caller;
    size_t most_dynamic_shared; /* 0 unless it has been raised */
} Kernel;

static LIST(Kernel) kernels;

/* A launch's arguments may themselves launch, so configurations wait on a stack. */
static __thread LIST(Launch) configured;
static __thread cudaError_t launch_status;

static Kernel *kernel_at(const void *address)
{
    for (size_t i = 0; i < kernels.count; i++)
        if (kernels.items[i].address == address) return &kernels.items[i];
    APPEND(kernels, (Kernel){.address = address});
    return &kernels.items[kernels.count - 1];
}

void cusim_add_caller(const void *kernel, CusimCaller *caller)
{
    LOCKED;
    kernel_at(kernel)->caller = caller;
}

void cusim_configure(const char *name, dim3 grid, dim3 block, size_t shared_bytes,
                     cudaStream_t stream)
{
    if (running == KERNEL_CODE) unsupported("a launch from a kernel (dynamic parallelism)");
    APPEND(configured, (Launch){name, grid, block, shared_bytes, stream, .place = place_here()});
}

static const char *shape_fault(dim3 size, const int most[3], const char *what)
{
    const unsigned sides[] = {size.x, size.y, size.z};
    for (int i = 0; i < 3; i++)
        if (sides[i] == 0 || sides[i] > (unsigned)most[i])
            return text("%s.%c is %u, and must be from 1 to %d", what, 'x' + i, sides[i], most[i]);
    return NULL;
}

static cudaError_t check_launch(const Launch *launch, const void *in_kernel)
{
    size_t threads = dim3_volume(launch->block);
    const char *fault = shape_fault(launch->grid, card()->maxGridSize, "gridDim");
    if (!fault) fault = shape_fault(launch->block, card()->maxThreadsDim, "blockDim");
    if (!fault && threads > (size_t)card()->maxThreadsPerBlock)
        fault =
            text("a block has %zu threads, and may have %d", threads, card()->maxThreadsPerBlock);
    if (fault)
        return fail(cudaErrorInvalidValue, fault,
                    "launch <<<blocks, threads>>> within the limits, and check cudaGetLastError() "
                    "after it");

    if (launch->shared_bytes > card()->sharedMemPerBlock &&
        launch->shared_bytes >
            kernel_at(_Unwind_FindEnclosingFunction((void *)in_kernel))->most_dynamic_shared)
        return fail(cudaErrorInvalidValue,
                    text("%zu bytes of dynamic shared memory are too many", launch->shared_bytes),
                    "stay within 48 KiB, or raise the limit with cudaFuncSetAttribute");

    if (launch->cooperative && dim3_volume(launch->grid) > most_resident_blocks(launch))
        return fail(cudaErrorCooperativeLaunchTooLarge,
                    text("only %zu such blocks fit at once", most_resident_blocks(launch)),
                    "size the grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor");
    return cudaSuccess;
}

static void check_parameters(const char *parameters, size_t bytes)
{
    for (size_t at = 0; at + sizeof(void *) <= bytes; at += sizeof(void *)) {
        const void *pointer;
        memcpy(&pointer, parameters + at, sizeof pointer);
        check_not_symbol(pointer);
    }
}

/* `data` is a Launch, and then its parameters. */
static void run_launch(void *data, Stream *stream)
{
    Launch *launch = data;
    launch->parameters = launch + 1;
    Op *op = op_new(CUSIM_KERNEL, launch->name, stream, launch->place);
    memcpy(op->facts.grid, &launch->grid, sizeof op->facts.grid);
    memcpy(op->facts.block, &launch->block, sizeof op->facts.block);
    counts_begin(launch);
    access_begin(op, KERNEL_CODE);
    grid_run(launch);
    access_end();
    counts_end(op);
    op_issue(op);
}

void cusim_launch(const char *name, void (*thread)(void), const void *parameters, size_t bytes)
{
    LOCKED;
    if (configured.count == 0) {
        Report *plain =
            report("api-misuse", place_here(), "kernel %s is called like a function", name);
        report_fix(plain, "launch it with <<<blocks, threads>>>");
        report_error(plain);
    }
    Launch launch = configured.items[--configured.count];
    bool has_syntax = launch.name != NULL;
    if (has_syntax && call_begin(text("the launch of %s", name), launch.place)) return;
    launch_status = check_launch(&launch, CALLER);
    if (launch_status != cudaSuccess) {
        if (has_syntax) cusim_result_dropped(call_name()); /* <<<...>>> returns nothing */
        return;
    }
    check_parameters(parameters, bytes);
    if (!has_syntax) launch.name = name;
    launch.thread = thread;
    launch.parameter_bytes = bytes;
    Launch *whole = zeroed(sizeof launch + bytes);
    *whole = launch;
    memcpy(whole + 1, parameters, bytes);
    work_submit(stream_find(launch.stream),
                (Work){run_launch, whole, .bytes = sizeof launch + bytes});
    free(whole);
}

static cudaError_t launch_unpacked(const void *kernel, void **arguments, Launch launch)
{
    if (!kernel)
        return fail(cudaErrorInvalidDeviceFunction, "the kernel is NULL",
                    "pass a __global__ function");
    CusimCaller *caller = kernel_at(kernel)->caller;
    if (!caller)
        unsupported("launching this void *: cast the kernel by its name, as in (void *)kernel");
    launch.place = call_place();
    APPEND(configured, launch);
    caller(kernel, arguments);
    return launch_status;
}

cudaError_t launch_by_address(const void *kernel, dim3 grid, dim3 block, void **arguments,
                              size_t shared_bytes, cudaStream_t stream)
{
    return launch_unpacked(kernel, arguments,
                           (Launch){NULL, grid, block, shared_bytes, stream, .cooperative = false});
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared_bytes, cudaStream_t stream)
{
    CUDA_CALL;
    return launch_by_address(kernel, grid, block, arguments, shared_bytes, stream);
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_bytes, cudaStream_t stream)
{
    CUDA_CALL;
    return launch_unpacked(kernel, arguments,
                           (Launch){NULL, grid, block, shared_bytes, stream, .cooperative = true});
}

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value)
{
    CUDA_CALL;
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
    if ((size_t)value > card()->sharedMemPerBlockOptin)
        return fail(cudaErrorInvalidValue, "the card has less shared memory than that",
                    "stay within sharedMemPerBlockOptin");
    kernel_at(kernel)->most_dynamic_shared = (size_t)value;
    return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel)
{
    CUDA_CALL;
    *attributes = (struct cudaFuncAttributes){
        .maxThreadsPerBlock = card()->maxThreadsPerBlock,
        .numRegs = 32,
        .ptxVersion = 90,
        .binaryVersion = 90,
        .maxDynamicSharedSizeBytes =
            (int)MAX(card()->sharedMemPerBlock, kernel_at(kernel)->most_dynamic_shared)};
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int threads, size_t shared_bytes)
{
    CUDA_CALL;
    if (!blocks || !kernel) return fail_null();
    *blocks = blocks_per_sm((unsigned)threads, shared_bytes);
    return cudaSuccess;
}
