#include "product.h"

#include "matrices.h"

#include "common/errors.h"
#include "common/lab/buffers.h"
#include "common/lab/data.h"

#include <stdlib.h>
#include <string.h>

static int *quarter(const Product *p, int *matrix, int q)
{
    return matrix + (size_t)q * p->count;
}

static void copy_quarter(const Product *p, int *to, int *from, int q)
{
    CUDA_CHECK(cudaMemcpyAsync(quarter(p, to, q), quarter(p, from, q), p->count * sizeof(int),
                               cudaMemcpyDefault, p->streams[q]));
}

/* In stream q: quarter q of `to` = quarter i of A * quarter j of B. */
static void multiply_quarters(const Product *p, int *to, int q, int i, int j, unsigned faults)
{
    if (!(faults & NO_EVENTS)) {
        CUDA_CHECK(cudaStreamWaitEvent(p->streams[q], p->arrived[i], 0));
        CUDA_CHECK(cudaStreamWaitEvent(p->streams[q], p->arrived[j], 0));
    }
    CUDA_CHECK(launch_multiply(quarter(p, p->a, i), quarter(p, p->b, j), quarter(p, to, q), p->side,
                               p->streams[q]));
}

void product_queue(const Product *p, unsigned faults)
{
    /* All four records come first: a wait for an event that is not yet recorded does nothing. */
    for (int q = 0; q < QUARTERS; q++) {
        copy_quarter(p, p->a, p->host_a, q);
        copy_quarter(p, p->b, p->host_b, q);
        CUDA_CHECK(cudaEventRecord(p->arrived[q], p->streams[q]));
    }
    for (int q = 0; q < QUARTERS; q++) {
        int row = q / 2, column = q % 2;
        multiply_quarters(p, p->left, q, 2 * row, column, faults);
        multiply_quarters(p, p->right, q, 2 * row + 1, column + 2, faults);

        int target = (faults & WRONG_QUARTER) && q == 3 ? 0 : q;
        CUDA_CHECK(launch_add(quarter(p, p->left, q), quarter(p, p->right, q),
                              quarter(p, p->c, target), p->side, p->streams[q]));
        copy_quarter(p, p->host_c, p->c, q);
    }
}

/* Where a row of the whole matrix starts, in its left (0) or right (1) half. */
static int *half_row(const Product *p, int *matrix, size_t row, int half)
{
    return quarter(p, matrix, 2 * (int)(row / p->side) + half) + row % p->side * p->side;
}

/* The reference multiplies the whole matrices, so it cannot share a slip in the block algebra. */
static void multiply_on_cpu(const Product *p)
{
    size_t side = p->side;
    for (size_t row = 0; row < 2 * side; row++) {
        for (size_t k = 0; k < 2 * side; k++) {
            int a = half_row(p, p->host_a, row, k >= side)[k % side];
            for (int half = 0; half < 2; half++) {
                int *b = half_row(p, p->host_b, k, half), *c = half_row(p, p->want, row, half);
                for (size_t column = 0; column < side; column++) c[column] += a * b[column];
            }
        }
    }
}

Product product_create(unsigned side)
{
    Product p = {.side = side, .count = (size_t)side * side};
    size_t n = QUARTERS * p.count;
    require_memory(4 * n * sizeof(int), 5 * n * sizeof(int));
    p.host_a = pinned_array(n, sizeof(int));
    p.host_b = pinned_array(n, sizeof(int));
    p.host_c = pinned_array(n, sizeof(int));
    p.want = calloc(n + 1, sizeof(int)); /* the reference adds to it */
    if (!p.want) die("out of host memory");
    fill_ints(p.host_a, n, -99, 99, 1);
    fill_ints(p.host_b, n, -99, 99, 2);
    multiply_on_cpu(&p);

    p.a = device_array(5 * n, sizeof(int)); /* one allocation, cut into five */
    p.b = p.a + n;
    p.c = p.b + n;
    p.left = p.c + n;
    p.right = p.left + n;
    for (int q = 0; q < QUARTERS; q++) {
        CUDA_CHECK(cudaStreamCreateWithFlags(&p.streams[q], cudaStreamNonBlocking));
        CUDA_CHECK(cudaEventCreateWithFlags(&p.arrived[q], cudaEventDisableTiming));
    }
    return p;
}

void product_destroy(Product *p)
{
    CUDA_CHECK(cudaDeviceSynchronize());
    for (int q = 0; q < QUARTERS; q++) {
        CUDA_CHECK(cudaStreamDestroy(p->streams[q]));
        CUDA_CHECK(cudaEventDestroy(p->arrived[q]));
    }
    CUDA_CHECK(cudaFree(p->a));
    CUDA_CHECK(cudaFreeHost(p->host_a));
    CUDA_CHECK(cudaFreeHost(p->host_b));
    CUDA_CHECK(cudaFreeHost(p->host_c));
    free(p->want);
}

void product_clear(const Product *p)
{
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaMemset(p->a, 0xff, p->count * QUARTERS * 5 * sizeof(int)));
    CUDA_CHECK(cudaDeviceSynchronize());
}

unsigned product_wrong_quarters(const Product *p)
{
    CUDA_CHECK(cudaDeviceSynchronize());
    unsigned wrong = 0;
    for (int q = 0; q < QUARTERS; q++)
        if (memcmp(quarter(p, p->host_c, q), quarter(p, p->want, q), p->count * sizeof(int)) != 0)
            wrong |= 1U << q;
    return wrong;
}
