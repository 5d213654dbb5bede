/* What the command line asks for. */
#ifndef CH03_TUNING_SETTINGS_H
#define CH03_TUNING_SETTINGS_H

#include <stddef.h>

typedef struct {
    size_t n;      /* floats in the transposed matrix. The other parts size themselves from it. */
    size_t depth;  /* of the product; 0 leaves the choice to it */
    size_t radius; /* of the stencil */
} Sizes;
extern Sizes sizes;

#endif
