#include "cusim/runtime/libraries/product.h"

#include "cusim/runtime/api/capture.h"
#include "cusim/runtime/api/copy.h"
#include "cusim/runtime/api/issue.h"
#include "cusim/runtime/checks/current.h"

#include <math.h>
#include <stdlib.h>

static double value_of(Scalar scalar, size_t bytes)
{
    if (!scalar.on_device) return scalar.value;
    array_check(&(Array){(char *)scalar.on_device, bytes, 1, 1, 1, 1}, false);
    return load_number(scalar.on_device, bytes);
}

/* Its rows, one after another, as doubles. */
static double *packed(Array array)
{
    double *numbers = zeroed(array.rows * array.columns * sizeof(double)), *next = numbers;
    for (size_t row = 0; row < array.rows; row++)
        for (size_t column = 0; column < array.columns; column++)
            *next++ =
                array.start ? load_number(array_item(&array, row, column), array.item_bytes) : 1;
    return numbers;
}

/* Several sums at once, so that the processor need not wait for each addition. */
static double dot(const double *x, const double *y, size_t n)
{
    double sums[8] = {0}, total = 0;
    size_t i = 0;
    for (; i + 8 <= n; i += 8)
#pragma GCC unroll 8
        for (size_t j = 0; j < 8; j++) sums[j] += x[i + j] * y[i + j];
    for (; i < n; i++) total += x[i] * y[i];
    for (size_t j = 0; j < 8; j++) total += sums[j];
    return total;
}

static void multiply(const Product *product, double alpha, double beta)
{
    enum { BAND = 32 }; /* the rows of A that stay in the cache while all of B goes by */
    const Array *c = &product->c;
    size_t depth = product->a.columns;
    double *rows = packed(product->a), *columns = packed(array_transposed(product->b));
    for (size_t band = 0; band < c->rows; band += BAND)
        for (size_t j = 0; j < c->columns; j++)
            for (size_t i = band; i < MIN(band + BAND, c->rows); i++) {
                double sum = depth ? alpha * dot(rows + i * depth, columns + j * depth, depth) : 0;
                if (beta != 0) sum += beta * load_number(array_item(c, i, j), c->item_bytes);
                store_number(array_item(c, i, j), c->item_bytes,
                             product->takes_root ? sqrt(sum) : sum);
            }
    free(rows);
    free(columns);
}

static void compute(const void *data)
{
    Product product = *(const Product *)data;
    size_t bytes = product.c.item_bytes;
    double alpha = value_of(product.alpha, bytes), beta = value_of(product.beta, bytes);
    if (alpha == 0) product.a.columns = product.b.rows = 0; /* as in BLAS, neither is then read */
    array_check(&product.a, false);
    if (product.b.start) array_check(&product.b, false);
    if (beta != 0) array_check(&product.c, false);
    if (!product.c_is_on_host) array_check(&product.c, true);
    multiply(&product, alpha, beta);
    current.is_unrepeatable |= product.c_is_on_host; /* a result there is in no footprint */
}

static void run(void *data, Stream *stream)
{
    const Product *product = data;
    size_t multiply_adds = product->c.rows * product->c.columns * product->a.columns;
    Op *op = library_op(stream, compute, product, sizeof *product, (double)multiply_adds);
    if (product->c_is_on_host) host_blocked(HOST_WAITS, op_end(op), PROMISED);
}

cudaError_t product_submit(Stream *stream, Product product)
{
    if (product.c_is_on_host && stream->capture) return capture_check_wait(stream);
    if (product.c_is_on_host) work_wait_for(stream);
    return work_submit(stream, (Work){run, &product, .bytes = sizeof product});
}
