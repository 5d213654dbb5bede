/* C = alpha * A * B + beta * C, in floats or doubles. Every cuBLAS call that we have is a case of
 * it. */
#ifndef CUSIM_LIBRARIES_PRODUCT_H
#define CUSIM_LIBRARIES_PRODUCT_H

#include "cusim/runtime/libraries/array.h"

/* A number that is known already, or else one that lies on the device. */
typedef struct {
    double value;
    const void *on_device;
} Scalar;

typedef struct {
    Scalar alpha, beta;
    Array a, b, c;     /* a B with no start is the number 1 */
    bool takes_root;   /* of the result */
    bool c_is_on_host; /* then it is one number, and the host waits for it */
} Product;

cudaError_t product_submit(Stream *stream, Product product);

#endif
