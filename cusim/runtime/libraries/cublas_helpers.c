/* cuBLAS's copies, and the names of its statuses. */
#include "cusim/runtime/api/copy.h"
#include "cusim/runtime/libraries/array.h"

#include <cublas_v2.h>

static cublasStatus_t copy_matrix(int height, int columns, int item_bytes, const void *from,
                                  int from_lead, void *to, int to_lead, enum cudaMemcpyKind kind,
                                  cudaStream_t stream, Waiting waiting)
{
    if (height < 0 || columns < 0 || item_bytes <= 0 || from_lead <= 0 || to_lead <= 0)
        return CUBLAS_STATUS_INVALID_VALUE;
    size_t item = (size_t)item_bytes, width = height * item, count = (size_t)columns;
    Side target = rows(to, to_lead * item), source = rows(from, from_lead * item);
    if (count == 1 || (from_lead == height && to_lead == height)) { /* there are no gaps */
        target.pitch = source.pitch = width *= count;
        count = 1;
    }
    return copy(target, source, area(width, count), kind, stream, waiting) == cudaSuccess
               ? CUBLAS_STATUS_SUCCESS
               : CUBLAS_STATUS_MAPPING_ERROR;
}

/* A vector is a matrix of one row. */
#define VECTOR 1, n, item_bytes, from, from_step, to, to_step
#define MATRIX rows, columns, item_bytes, from, from_lead, to, to_lead
#define DEFINE(name, PARAMETERS, ARGUMENTS, kind)                                                  \
    cublasStatus_t name(PARAMETERS)                                                                \
    {                                                                                              \
        LIBRARY_CALL(CUBLAS_STATUS_MAPPING_ERROR);                                                 \
        return copy_matrix(ARGUMENTS, kind, 0, BLOCKING);                                          \
    }                                                                                              \
    cublasStatus_t name##Async(PARAMETERS, cudaStream_t stream)                                    \
    {                                                                                              \
        LIBRARY_CALL(CUBLAS_STATUS_MAPPING_ERROR);                                                 \
        return copy_matrix(ARGUMENTS, kind, stream, ASYNC);                                        \
    }
DEFINE(cublasSetVector, CUSIM_VECTOR_COPY, VECTOR, cudaMemcpyHostToDevice)
DEFINE(cublasGetVector, CUSIM_VECTOR_COPY, VECTOR, cudaMemcpyDeviceToHost)
DEFINE(cublasSetMatrix, CUSIM_MATRIX_COPY, MATRIX, cudaMemcpyHostToDevice)
DEFINE(cublasGetMatrix, CUSIM_MATRIX_COPY, MATRIX, cudaMemcpyDeviceToHost)

const char *cublasGetStatusName(cublasStatus_t status)
{
    switch (status) {
    case CUBLAS_STATUS_SUCCESS: return "CUBLAS_STATUS_SUCCESS";
    case CUBLAS_STATUS_NOT_INITIALIZED: return "CUBLAS_STATUS_NOT_INITIALIZED";
    case CUBLAS_STATUS_INVALID_VALUE: return "CUBLAS_STATUS_INVALID_VALUE";
    case CUBLAS_STATUS_MAPPING_ERROR: return "CUBLAS_STATUS_MAPPING_ERROR";
    case CUBLAS_STATUS_EXECUTION_FAILED: return "CUBLAS_STATUS_EXECUTION_FAILED";
    default: return "a status that cusim never gives";
    }
}

const char *cublasGetStatusString(cublasStatus_t status)
{
    return cublasGetStatusName(status);
}
