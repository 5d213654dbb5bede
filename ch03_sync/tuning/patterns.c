#include "patterns.h"

#include "arrays.h"
#include "kernels.h"
#include "settings.h"

#include "common/lab/card.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { FIELDS = sizeof(Particle) / sizeof(float) };

static void time_stride(const char *name, Arrays arrays, int offset, int stride)
{
    size_t n = arrays.out_count;
    for (size_t i = 0; i < n; i++) arrays.want[i] = arrays.values[offset + i * stride];
    Timing timing = {0};
    while (time_again(&timing))
        CUDA_CHECK(launch_copy_strided(arrays.in, arrays.out, n, offset, stride));
    if (arrays_verify(arrays, name, 0)) table_row(name, &timing);
}

static void time_structs(Arrays arrays)
{
    size_t n = arrays.out_count;
    const Particle *particles = (const Particle *)arrays.values;
    for (size_t i = 0; i < n; i++) arrays.want[i] = particles[i].mass * particles[i].vx;
    Timing timing = {0};
    while (time_again(&timing))
        CUDA_CHECK(launch_momentum_of_structs((const Particle *)arrays.in, arrays.out, n));
    if (arrays_verify(arrays, "array of structs", 0)) table_row("array of structs", &timing);
}

/* The same memory, taken as eight arrays one after another. */
static Particles as_arrays(const float *all, size_t n)
{
    return (Particles){all,         all + n,     all + 2 * n, all + 3 * n,
                       all + 4 * n, all + 5 * n, all + 6 * n, all + 7 * n};
}

static void time_arrays(Arrays arrays)
{
    size_t n = arrays.out_count;
    Particles particles = as_arrays(arrays.values, n);
    for (size_t i = 0; i < n; i++) arrays.want[i] = particles.mass[i] * particles.vx[i];
    Timing timing = {0};
    while (time_again(&timing))
        CUDA_CHECK(launch_momentum_of_arrays(as_arrays(arrays.in, n), arrays.out, n));
    if (arrays_verify(arrays, "struct of arrays", 0)) table_row("struct of arrays", &timing);
}

void compare_patterns(void)
{
    size_t n = (sizes.n + 3) / 4;
    Arrays arrays = arrays_create(FIELDS * n, n);
    printf("  copying %zu floats\n", n);
    table_start_with_copy(2 * n);
    time_stride("side by side", arrays, 0, 1);
    time_stride("offset 1", arrays, 1, 1);
    time_stride("stride 2", arrays, 0, 2);
    time_stride("stride 4", arrays, 0, 4);
    time_stride("stride 8", arrays, 0, 8);

    printf("\n  mass * vx, for %zu particles of %d floats\n", n, FIELDS);
    table_start_with_copy(3 * n);
    time_structs(arrays);
    time_arrays(arrays);
    arrays_destroy(arrays);
}

static void time_transpose(const char *name, Transposer *launch, Arrays arrays, int side)
{
    Timing timing = {0};
    while (time_again(&timing)) CUDA_CHECK(launch(arrays.in, arrays.out, side, side));
    if (arrays_verify(arrays, name, 0)) table_row(name, &timing);
}

static Arrays matrix_to_transpose(size_t side)
{
    Arrays arrays = arrays_create(side * side, side * side);
    for (size_t row = 0; row < side; row++)
        for (size_t column = 0; column < side; column++)
            arrays.want[column * side + row] = arrays.values[row * side + column];
    return arrays;
}

void climb_transposes(void)
{
    int side = (int)sqrt((double)sizes.n);
    Arrays arrays = matrix_to_transpose(side);
    printf("  %d x %d floats\n", side, side);
    table_start_with_copy(2 * arrays.out_count);
    time_transpose("1 naive", launch_transpose_naive, arrays, side);
    time_transpose("2 tiled", launch_transpose_tiled, arrays, side);
    time_transpose("3 padded", launch_transpose_padded, arrays, side);
    arrays_destroy(arrays);
}

void try_no_barrier(void)
{
    enum { SIDE = 2 * TILE };
    Arrays arrays = matrix_to_transpose(SIDE);
    CUDA_CHECK(launch_transpose_no_barrier(arrays.in, arrays.out, SIDE, SIDE));
    if (arrays_verify(arrays, "the transpose", 0)) puts("  right, this time");
    arrays_destroy(arrays);
}

/* Shared memory deals its words out to the banks in turn, as one deals cards. */
static void draw_column(int pitch)
{
    enum { BANKS = 32, SHOWN = 4 };
    int words_in[BANKS] = {0}, most = 0;
    printf("  rows of %d floats%*s\n", pitch, 40, "bank 0 ...................... 31");
    for (int lane = 0; lane < WARP; lane++) {
        int word = lane * pitch, bank = word % BANKS;
        if (++words_in[bank] > most) most = words_in[bank];
        if (lane == SHOWN) puts("    ...");
        if (lane >= SHOWN && lane < WARP - 1) continue;
        printf("    lane %2d, word %4d    ", lane, word);
        for (int each = 0; each < BANKS; each++) putchar(each == bank ? '#' : '.');
        putchar('\n');
    }
    printf("    wavefronts: %d\n", most);
}

void draw_banks(void)
{
    draw_column(TILE);
    draw_column(TILE + 1);
}

static void time_copies(const char *title, Copier *launch, Arrays arrays)
{
    printf("  %s\n", title);
    table_start_with_copy(2 * arrays.out_count);
    int most_warps = card_attribute(cudaDevAttrMaxThreadsPerMultiProcessor) / WARP;
    for (int blocks = most_warps * WARP / THREADS; blocks > 0; blocks /= 2) {
        int warps = 0;
        Timing timing = {0};
        while (time_again(&timing))
            CUDA_CHECK(launch(arrays.in, arrays.out, arrays.out_count / COPY_TILE, blocks, &warps));
        char name[40];
        snprintf(name, sizeof name, "%d of %d warps", warps, most_warps);
        if (arrays_verify(arrays, name, 0)) table_row(name, &timing);
    }
}

void lower_occupancy(void)
{
    size_t n = (2 * sizes.n + COPY_TILE - 1) / COPY_TILE * COPY_TILE;
    Arrays arrays = arrays_create(n, n);
    memcpy(arrays.want, arrays.values, n * sizeof(float));
    time_copies("a thread waits for 4 bytes at a time", launch_copy_one_by_one, arrays);
    putchar('\n');
    time_copies("a thread waits for 64 bytes at a time", launch_copy_all_at_once, arrays);
    arrays_destroy(arrays);
}
