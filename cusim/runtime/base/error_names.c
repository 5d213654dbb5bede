/* The names and the texts of the error codes. */
#include <cuda_runtime_api.h>

#define NAME_OF(code, number, words) [code] = #code,
#define TEXT_OF(code, number, words) [code] = (words),

static const char *look_up(const char *const *table, cudaError_t error)
{
    return (unsigned)error <= cudaErrorUnknown && table[error] ? table[error]
                                                               : "unrecognized error code";
}

const char *cudaGetErrorName(cudaError_t error)
{
    static const char *const names[] = {CUSIM_ERRORS(NAME_OF)};
    return look_up(names, error);
}

const char *cudaGetErrorString(cudaError_t error)
{
    static const char *const texts[] = {CUSIM_ERRORS(TEXT_OF)};
    return look_up(texts, error);
}
