/* Make one large copy instead of many small ones.
 *
 * rows[r] points to `width` ints, and the rows lie anywhere in the host's memory. Put them one
 * after another in matrix, which is on the device. The result is right already, but every copy
 * has a fixed cost of some microseconds, and that is nearly all of the time here. Use at most 4
 * uploads. Free whatever you allocate.
 *
 * To check it: make grade EX=2c_one_big_copy */
#include "common/errors.h"

#include <stdlib.h>
#include <string.h>

extern "C" void upload_rows(const int *const *rows, int row_count, int width, int *matrix)
{
    size_t row_bytes = width * sizeof(int);
    /* TODO: a copy for each row is too many */
    for (int r = 0; r < row_count; r++)
        CUDA_CHECK(
            cudaMemcpy(matrix + (size_t)r * width, rows[r], row_bytes, cudaMemcpyHostToDevice));
}
