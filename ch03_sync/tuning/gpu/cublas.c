/* Calling cuBLAS. As it comes, it works in plain FP32 as our kernels do, with no tensor cores. */
#include "../library.h"

#include "common/errors.h"

#include <cublas_v2.h>

static cublasHandle_t handle;

static void check(cublasStatus_t status, const char *call)
{
    if (status != CUBLAS_STATUS_SUCCESS) die("%s failed: %s", call, cublasGetStatusString(status));
}

/* cuBLAS stores a matrix column after column, so it sees each of ours transposed. The transpose of
 * a * b is b's transpose times a's, so it is enough to give it b first. */
static cudaError_t launch_product_cublas(Product job)
{
    const float one = 1, zero = 0;
    check(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, job.columns, job.rows, job.depth, &one,
                      job.b, job.columns, job.a, job.depth, &zero, job.c, job.columns),
          "cublasSgemm");
    return cudaGetLastError();
}

Multiplier *library_open(void)
{
    check(cublasCreate(&handle), "cublasCreate");
    return launch_product_cublas;
}

void library_close(void)
{
    check(cublasDestroy(handle), "cublasDestroy");
}
