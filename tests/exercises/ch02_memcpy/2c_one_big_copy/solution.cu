/* A memcpy of a short row takes nanoseconds, and a cudaMemcpy takes
 * microseconds however short it is. So it pays to pack the rows into one
 * buffer on the host, and cross the link once. The buffer can be freed as soon
 * as cudaMemcpy returns. */
#include "common/errors.h"

#include <stdlib.h>
#include <string.h>

extern "C" void upload_rows(const int *const *rows, int row_count, int width, int *matrix)
{
    size_t row_bytes = width * sizeof(int);
    int *packed = (int *)malloc(row_count * row_bytes);
    if (!packed) die("out of memory");
    for (int r = 0; r < row_count; r++) memcpy(packed + (size_t)r * width, rows[r], row_bytes);
    CUDA_CHECK(cudaMemcpy(matrix, packed, row_count * row_bytes, cudaMemcpyHostToDevice));
    free(packed);
}
