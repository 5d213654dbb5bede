/* cuBLAS's arithmetic, each call put in the terms of product.h. */
#include "cusim/runtime/api/issue.h"
#include "cusim/runtime/kernel/load_store.h"
#include "cusim/runtime/libraries/product.h"
#include "cusim/runtime/streams/handle.h"

#include <cublas_v2.h>
#include <stdlib.h>

typedef struct cublasContext {
    cudaStream_t stream;
    bool scalars_are_on_device;
    size_t item_bytes; /* of the call in progress */
} Context;

static const char TYPE[] = "cuBLAS handle";

#define CONTEXT_CALL(handle)                                                                       \
    LIBRARY_CALL(CUBLAS_STATUS_EXECUTION_FAILED);                                                  \
    if (!(handle)) return (fail_null_handle(TYPE), CUBLAS_STATUS_NOT_INITIALIZED);                 \
    handle_check(handle, TYPE)

cublasStatus_t cublasCreate(cublasHandle_t *handle)
{
    LIBRARY_CALL(CUBLAS_STATUS_NOT_INITIALIZED);
    handle_add(*handle = zeroed(sizeof(Context)), TYPE);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy(cublasHandle_t handle)
{
    CONTEXT_CALL(handle);
    work_wait_for(NULL);
    host_blocked(FREE_WAITS, all_work(), PROMISED); /* cuBLAS's manual promises this wait */
    handle_kill(handle);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream)
{
    CONTEXT_CALL(handle);
    handle->stream = stream;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t *stream)
{
    CONTEXT_CALL(handle);
    *stream = handle->stream;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode)
{
    CONTEXT_CALL(handle);
    handle->scalars_are_on_device = mode == CUBLAS_POINTER_MODE_DEVICE;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode)
{
    CONTEXT_CALL(handle);
    (void)mode; /* it allows less precision, and does not demand it */
    return CUBLAS_STATUS_SUCCESS;
}

static cublasStatus_t refuse(const char *why)
{
    Report *misuse = report("api-misuse", call_place(),
                            "%s fails, and the program never checks: %s", call_name(), why);
    report_fix(misuse,
               "cuBLAS stores a matrix by columns: give its number of rows as it is stored, "
               "before any transposing, as its leading dimension");
    fail_quietly(misuse);
    return CUBLAS_STATUS_INVALID_VALUE;
}

static cublasStatus_t submit(const Context *context, Product product)
{
    return product_submit(stream_find(context->stream), product) == cudaSuccess
               ? CUBLAS_STATUS_SUCCESS
               : CUBLAS_STATUS_EXECUTION_FAILED;
}

static Scalar scalar(const Context *context, const void *address)
{
    if (context->scalars_are_on_device) return (Scalar){0, address};
    bulk_access(address, context->item_bytes, false, CALLER);
    return (Scalar){load_number(address, context->item_bytes), NULL};
}

/* With a negative step, BLAS starts from the far end. */
static Array vector(const Context *context, const void *start, int n, int step)
{
    Array array = {(char *)start, context->item_bytes, (size_t)MAX(n, 0), 1, abs(step), 0};
    if (step < 0 && n > 0) array.start = array_item(&array, array.rows - 1, 0);
    array.row_step = step;
    return array;
}

/* `rows` and `columns` are those that it has after any transposing. */
static Array matrix(const Context *context, const void *start, cublasOperation_t how, int rows,
                    int columns, int lead)
{
    return (Array){(char *)start,   context->item_bytes,           (size_t)rows,
                   (size_t)columns, how == CUBLAS_OP_N ? 1 : lead, how == CUBLAS_OP_N ? lead : 1};
}

static cublasStatus_t axpy(const Context *context, int n, const void *alpha, const void *x,
                           int x_step, void *y, int y_step)
{
    return submit(context, (Product){scalar(context, alpha),
                                     {1, NULL},
                                     vector(context, x, n, x_step),
                                     vector(context, NULL, 1, 1),
                                     .c = vector(context, y, n, y_step)});
}

static cublasStatus_t copy(const Context *context, int n, const void *x, int x_step, void *y,
                           int y_step)
{
    return submit(context, (Product){{1, NULL},
                                     {0, NULL},
                                     vector(context, x, n, x_step),
                                     vector(context, NULL, 1, 1),
                                     .c = vector(context, y, n, y_step)});
}

static cublasStatus_t scal(const Context *context, int n, const void *alpha, void *x, int step)
{
    return submit(context, (Product){.beta = scalar(context, alpha),
                                     .c = vector(context, x, step > 0 ? n : 0, step)});
}

static cublasStatus_t inner_product(const Context *context, Array x, Array y, void *result,
                                    bool takes_root)
{
    bool on_host = !context->scalars_are_on_device;
    if (on_host) bulk_access(result, context->item_bytes, true, CALLER);
    return submit(context, (Product){{1, NULL},
                                     {0, NULL},
                                     array_transposed(x),
                                     y,
                                     vector(context, result, 1, 1),
                                     takes_root,
                                     on_host});
}

static cublasStatus_t dot(const Context *context, int n, const void *x, int x_step, const void *y,
                          int y_step, void *result)
{
    return inner_product(context, vector(context, x, n, x_step), vector(context, y, n, y_step),
                         result, false);
}

static cublasStatus_t nrm2(const Context *context, int n, const void *x, int step, void *result)
{
    Array values = vector(context, x, step > 0 ? n : 0, step);
    return inner_product(context, values, values, result, true);
}

static cublasStatus_t gemv(const Context *context, cublasOperation_t how, int m, int n,
                           const void *alpha, const void *a, int lead, const void *x, int x_step,
                           const void *beta, void *y, int y_step)
{
    if (m < 0 || n < 0 || x_step == 0 || y_step == 0)
        return refuse("a size is negative, or a step is 0");
    if (lead < MAX(m, 1)) return refuse("lda is less than m");
    int rows = how == CUBLAS_OP_N ? m : n, columns = m + n - rows;
    if (columns == 0) return CUBLAS_STATUS_SUCCESS;
    return submit(context, (Product){scalar(context, alpha), scalar(context, beta),
                                     matrix(context, a, how, rows, columns, lead),
                                     vector(context, x, columns, x_step),
                                     .c = vector(context, y, rows, y_step)});
}

static cublasStatus_t gemm(const Context *context, cublasOperation_t a_how, cublasOperation_t b_how,
                           int m, int n, int k, const void *alpha, const void *a, int a_lead,
                           const void *b, int b_lead, const void *beta, void *c, int c_lead)
{
    if (m < 0 || n < 0 || k < 0) return refuse("a size is negative");
    if (a_lead < MAX(a_how == CUBLAS_OP_N ? m : k, 1)) return refuse("lda is less than A's rows");
    if (b_lead < MAX(b_how == CUBLAS_OP_N ? k : n, 1)) return refuse("ldb is less than B's rows");
    if (c_lead < MAX(m, 1)) return refuse("ldc is less than m");
    return submit(context, (Product){scalar(context, alpha), scalar(context, beta),
                                     matrix(context, a, a_how, m, k, a_lead),
                                     matrix(context, b, b_how, k, n, b_lead),
                                     .c = matrix(context, c, CUBLAS_OP_N, m, n, c_lead)});
}

#define SPREAD(...) __VA_ARGS__
#define DEFINE(S, name, T, parameters, arguments)                                                  \
    cublasStatus_t cublas##S##name parameters                                                      \
    {                                                                                              \
        CONTEXT_CALL(handle);                                                                      \
        handle->item_bytes = sizeof(T);                                                            \
        return name(handle, SPREAD arguments);                                                     \
    }
CUSIM_BLAS(DEFINE, S, float)
CUSIM_BLAS(DEFINE, D, double)
CUSIM_GEMM(DEFINE, H, uint16_t)
