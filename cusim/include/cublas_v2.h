/* The part of cuBLAS that first courses call. Matrices are stored by columns, as in Fortran. */
#ifndef CUBLAS_API_H_ /* other people's helper headers test for this name */
#define CUBLAS_API_H_

#include <cuComplex.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cublasContext *cublasHandle_t;
typedef enum {
    CUBLAS_STATUS_SUCCESS = 0,
    CUBLAS_STATUS_NOT_INITIALIZED = 1,
    CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7,
    CUBLAS_STATUS_ARCH_MISMATCH = 8,
    CUBLAS_STATUS_MAPPING_ERROR = 11,
    CUBLAS_STATUS_EXECUTION_FAILED = 13,
    CUBLAS_STATUS_INTERNAL_ERROR = 14,
    CUBLAS_STATUS_NOT_SUPPORTED = 15,
    CUBLAS_STATUS_LICENSE_ERROR = 16
} cublasStatus_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum {
    CUBLAS_DEFAULT_MATH,
    CUBLAS_TENSOR_OP_MATH,
    CUBLAS_PEDANTIC_MATH,
    CUBLAS_TF32_TENSOR_OP_MATH
} cublasMath_t;

cublasStatus_t cublasCreate(cublasHandle_t *handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t *stream);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);

/* A step is the distance between a vector's elements, and a lead that between a matrix's columns.
 */
#define CUSIM_VECTOR_COPY                                                                          \
    int n, int item_bytes, const void *from, int from_step, void *to, int to_step
#define CUSIM_MATRIX_COPY                                                                          \
    int rows, int columns, int item_bytes, const void *from, int from_lead, void *to, int to_lead
cublasStatus_t cublasSetVector(CUSIM_VECTOR_COPY);
cublasStatus_t cublasGetVector(CUSIM_VECTOR_COPY);
cublasStatus_t cublasSetMatrix(CUSIM_MATRIX_COPY);
cublasStatus_t cublasGetMatrix(CUSIM_MATRIX_COPY);
cublasStatus_t cublasSetVectorAsync(CUSIM_VECTOR_COPY, cudaStream_t stream);
cublasStatus_t cublasGetVectorAsync(CUSIM_VECTOR_COPY, cudaStream_t stream);
cublasStatus_t cublasSetMatrixAsync(CUSIM_MATRIX_COPY, cudaStream_t stream);
cublasStatus_t cublasGetMatrixAsync(CUSIM_MATRIX_COPY, cudaStream_t stream);

// clang-format off
#define CUSIM_BLAS(X, S, T) \
    X(S, axpy, T, (cublasHandle_t handle, int n, const T *alpha, const T *x, int x_step, T *y, \
                   int y_step), (n, alpha, x, x_step, y, y_step)) \
    X(S, scal, T, (cublasHandle_t handle, int n, const T *alpha, T *x, int x_step), \
                  (n, alpha, x, x_step)) \
    X(S, copy, T, (cublasHandle_t handle, int n, const T *x, int x_step, T *y, int y_step), \
                  (n, x, x_step, y, y_step)) \
    X(S, dot, T, (cublasHandle_t handle, int n, const T *x, int x_step, const T *y, int y_step, \
                  T *result), (n, x, x_step, y, y_step, result)) \
    X(S, nrm2, T, (cublasHandle_t handle, int n, const T *x, int x_step, T *result), \
                  (n, x, x_step, result)) \
    X(S, gemv, T, (cublasHandle_t handle, cublasOperation_t how, int m, int n, const T *alpha, \
                   const T *a, int lead, const T *x, int x_step, const T *beta, T *y, int y_step), \
                  (how, m, n, alpha, a, lead, x, x_step, beta, y, y_step)) \
    CUSIM_GEMM(X, S, T)
#define CUSIM_GEMM(X, S, T) \
    X(S, gemm, T, (cublasHandle_t handle, cublasOperation_t a_how, cublasOperation_t b_how, int m, \
                   int n, int k, const T *alpha, const T *a, int a_lead, const T *b, int b_lead, \
                   const T *beta, T *c, int c_lead), \
                  (a_how, b_how, m, n, k, alpha, a, a_lead, b, b_lead, beta, c, c_lead))
#define CUSIM_DECLARE_BLAS(S, name, T, parameters, arguments) cublasStatus_t cublas##S##name parameters;
CUSIM_BLAS(CUSIM_DECLARE_BLAS, S, float)
CUSIM_BLAS(CUSIM_DECLARE_BLAS, D, double)
#ifdef __cplusplus
CUSIM_GEMM(CUSIM_DECLARE_BLAS, H, __half)
#endif
// clang-format on

#ifdef __cplusplus
}
#endif
#endif
