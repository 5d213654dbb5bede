/* The case study: C = A * B on four streams. Each matrix is cut into quarters, which are stored one
 * after another, each row by row.
 *
 *     | C0 C1 |   | A0 A1 |   | B0 B1 |        C0 = A0 B0 + A1 B2     C1 = A0 B1 + A1 B3
 *     | C2 C3 | = | A2 A3 | * | B2 B3 |        C2 = A2 B0 + A3 B2     C3 = A2 B1 + A3 B3 */
#ifndef CH04_PRODUCT_H
#define CH04_PRODUCT_H

#include <cuda_runtime.h>
#include <stddef.h>

enum { QUARTERS = 4 };

typedef struct {
    unsigned side; /* of a quarter */
    size_t count;  /* of elements in a quarter */
    int *host_a, *host_b, *host_c, *want;
    int *a, *b, *c, *left, *right; /* on the device; C = left + right */
    cudaStream_t streams[QUARTERS];
    cudaEvent_t arrived[QUARTERS];
} Product;

/* The faults that product_queue() can be asked to make. */
enum { NO_FAULTS = 0, NO_EVENTS = 1, WRONG_QUARTER = 2 };

Product product_create(unsigned side);
void product_destroy(Product *product);

/* Spoils everything on the device. A race is easily hidden by the last run's correct data. */
void product_clear(const Product *product);

void product_queue(const Product *product, unsigned faults);

/* Waits, and returns a bit for each quarter of C that is not the CPU's answer. */
unsigned product_wrong_quarters(const Product *product);

#endif
