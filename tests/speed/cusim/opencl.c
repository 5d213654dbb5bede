/* The workloads in OpenCL, to be run under Oclgrind from the top of the checkout. Compiling the
 * kernels is not timed, and neither are the copies. */
#include "workload.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <err.h>
#include <stdio.h>

static cl_int status;

static void check(const char *what)
{
    if (status != CL_SUCCESS) errx(1, "OpenCL could not %s: error %d", what, status);
}

static cl_kernel build_kernel(cl_context context, const char *name)
{
    const char *source = "#include \"kernels.cl\"";
    char options[100];
    snprintf(options, sizeof options, "-I tests/speed/cusim -DBLOCK=%d -DTILE=%d", BLOCK, TILE);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    status = clBuildProgram(program, 0, NULL, options, NULL, NULL);
    check("build kernels.cl");
    cl_kernel kernel = clCreateKernel(program, name, &status);
    check("find that kernel");
    return kernel;
}

double run_workload(const Workload *work)
{
    cl_platform_id platform;
    cl_device_id device;
    status = clGetPlatformIDs(1, &platform, NULL);
    check("find a platform");
    status = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    check("find a device");
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    check("make a queue");

    cl_kernel kernel = build_kernel(context, work->name);
    const int *arrays[] = {work->a, work->b, work->out};
    size_t bytes = work->count * sizeof(int);
    cl_mem buffer = NULL;
    for (unsigned i = 0; i < 3; i++) {
        buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, (void *)arrays[i], &status);
        check("make a buffer");
        clSetKernelArg(kernel, i, sizeof(cl_mem), (const void *)&buffer);
    }
    clSetKernelArg(kernel, 3, sizeof work->side, &work->side);

    int is_2d = work->kind == MULTIPLY;
    size_t block = is_2d ? TILE : BLOCK, threads = (work->side + block - 1) / block * block;
    double start = real_seconds();
    status = clEnqueueNDRangeKernel(queue, kernel, 1 + is_2d, NULL, (size_t[]){threads, threads},
                                    (size_t[]){block, block}, 0, NULL, NULL);
    check("launch");
    clFinish(queue);
    double seconds = real_seconds() - start;

    status = clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, work->out, 0, NULL, NULL);
    check("read the result");
    return seconds;
}
