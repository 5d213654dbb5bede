/* Who handles what, in one dimension and in two. Every pointer is to device memory. */
#ifndef CH01_OWNERS_H
#define CH01_OWNERS_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The block and the thread that handled an element. */
typedef struct {
    int block, thread;
} Owner;

cudaError_t launch_sign(Owner *owners, size_t n, unsigned threads);
cudaError_t launch_sign_strided(Owner *owners, size_t n, unsigned blocks, unsigned threads);

/* Gives each pixel the number of its block, counting along the rows of the grid. */
enum { TILE_WIDTH = 16, TILE_HEIGHT = 4 };
cudaError_t launch_paint(int *image, unsigned width, unsigned height);

#ifdef __cplusplus
}
#endif
#endif
