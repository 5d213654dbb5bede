/* The header of a NumPy .npy file: a magic word, a version, a length, and then a Python dictionary,
 *
 *     {'descr': '<f4', 'fortran_order': False, 'shape': (3, 1000), }
 *
 * Nothing here reads a file or trusts its input. */
#ifndef CH05_NPY_HEADER_H
#define CH05_NPY_HEADER_H

#include <stdbool.h>
#include <stddef.h>

enum {
    NPY_MOST_DIMENSIONS = 64,
    NPY_MOST_DTYPE = 60000,    /* characters */
    NPY_MOST_HEADER = 1 << 16, /* bytes */
    NPY_PREFIX = 12,           /* bytes that always suffice to find a header's length */
};

typedef struct {
    int version;
    char dtype[NPY_MOST_DTYPE + 1]; /* as written, with its quotes or brackets */
    size_t item_size;
    bool fortran_order;
    size_t dimensions, shape[NPY_MOST_DIMENSIONS];
    size_t count; /* of items; count * item_size does not overflow */
} NpyHeader;

/* These two take the first `size` bytes of a file, and return NULL or what is wrong with them. */
const char *npy_header_length(const char *bytes, size_t size, size_t *length);
const char *npy_parse_header(const char *bytes, size_t size, NpyHeader *header);

/* Returns the header's length. */
size_t npy_format_header(const NpyHeader *header, char bytes[NPY_MOST_HEADER]);

/* Writes the shape as Python does. */
enum { NPY_SHAPE_TEXT = 24 * NPY_MOST_DIMENSIONS };
const char *npy_shape_text(const NpyHeader *header, char text[NPY_SHAPE_TEXT]);

#endif
