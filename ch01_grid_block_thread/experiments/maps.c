/* Tiny launches, drawn. Nothing here is worked out for the picture: the GPU's threads wrote it. */
#include "maps.h"

#include "owners.h"

#include "common/errors.h"
#include "common/lab/buffers.h"
#include "common/lab/verify.h"

#include <stdio.h>
#include <stdlib.h>

/* Change these, and predict the pictures. */
enum { ELEMENTS = 18, THREADS = 4, STRIDED_BLOCKS = 2, WIDTH = 40, HEIGHT = 6 };

static void draw_owners(Owner *on_device, int blocks)
{
    Owner *owners = host_copy_of(on_device, ELEMENTS, sizeof *owners);
    CUDA_CHECK(cudaFree(on_device));
    for (int i = 0; i < ELEMENTS; i++)
        verify(owners[i].block == i / THREADS % blocks && owners[i].thread == i % THREADS,
               "element %d went to the wrong thread", i);

    printf("  <<<%d, %d>>> on %d elements\n  element    ", blocks, THREADS, ELEMENTS);
    for (int i = 0; i < ELEMENTS; i++) printf("%s%3d", i % THREADS ? "" : " |", i);
    printf("\n  blockIdx.x ");
    for (int i = 0; i < ELEMENTS; i++) printf("%s%3d", i % THREADS ? "" : " |", owners[i].block);
    printf("\n  threadIdx.x");
    for (int i = 0; i < ELEMENTS; i++) printf("%s%3d", i % THREADS ? "" : " |", owners[i].thread);
    putchar('\n');
    free(owners);
}

void show_map(void)
{
    Owner *owners = device_array(ELEMENTS, sizeof *owners);
    CUDA_CHECK(launch_sign(owners, ELEMENTS, THREADS));
    draw_owners(owners, (ELEMENTS + THREADS - 1) / THREADS);
}

void show_stride(void)
{
    Owner *owners = device_array(ELEMENTS, sizeof *owners);
    CUDA_CHECK(launch_sign_strided(owners, ELEMENTS, STRIDED_BLOCKS, THREADS));
    draw_owners(owners, STRIDED_BLOCKS);
}

void show_image(void)
{
    int *on_device = device_array((size_t)WIDTH * HEIGHT, sizeof *on_device);
    CUDA_CHECK(launch_paint(on_device, WIDTH, HEIGHT));
    int *image = host_copy_of(on_device, (size_t)WIDTH * HEIGHT, sizeof *image);

    printf("  %d x %d pixels in blocks of %d x %d; a letter for each block\n", WIDTH, HEIGHT,
           TILE_WIDTH, TILE_HEIGHT);
    int across = (WIDTH + TILE_WIDTH - 1) / TILE_WIDTH;
    for (int row = 0; row < HEIGHT; row++) {
        printf("  ");
        for (int column = 0; column < WIDTH; column++) {
            int block = image[row * WIDTH + column];
            verify(block == row / TILE_HEIGHT * across + column / TILE_WIDTH,
                   "pixel (%d, %d) went to the wrong block", column, row);
            putchar('a' + block % 26);
        }
        putchar('\n');
    }
    CUDA_CHECK(cudaFree(on_device));
    free(image);
}
