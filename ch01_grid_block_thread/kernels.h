/* What kernels.cu offers to C. A C compiler cannot read <<<...>>>, so each launch stands in a small
 * function, a shim. It returns the launch's error code at once, and does not wait for the kernel.
 * Every pointer here is to device memory. */
#ifndef CH01_KERNELS_H
#define CH01_KERNELS_H

#include <cuda_runtime.h>
#include <stddef.h>

/* A .cu file is compiled as C++. This gives its functions the names that C looks for. */
#ifdef __cplusplus
extern "C" {
#endif

/* The block and the thread that handled an element. */
typedef struct {
    int block, thread;
} Owner;

cudaError_t launch_sign(Owner *owners, size_t n, unsigned threads);
cudaError_t launch_sign_strided(Owner *owners, size_t n, unsigned blocks, unsigned threads);

/* The job c[i] = a[i] + b[i], and the size of the blocks that are to do it. */
typedef struct {
    float *a, *b, *c;
    size_t n;
    unsigned threads;
} Addition;

cudaError_t launch_vec_add(Addition job);
cudaError_t launch_vec_add_strided(Addition job);
cudaError_t launch_vec_add_wide(Addition job); /* refuses arrays not aligned to 16 bytes */

/* A mistake, on purpose: it has no bounds check. */
cudaError_t launch_vec_add_unchecked(Addition job);

/* Gives each pixel the number of its block, counting along the rows of the grid. */
enum { TILE_WIDTH = 16, TILE_HEIGHT = 4 };
cudaError_t launch_paint(int *image, unsigned width, unsigned height);

#ifdef __cplusplus
}
#endif
#endif
