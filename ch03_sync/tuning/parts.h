/* The parts of the tuning lesson, and the options that they share. */
#ifndef CH03_TUNING_PARTS_H
#define CH03_TUNING_PARTS_H

#include "common/lab/chart.h"

#include <stddef.h>

typedef struct {
    size_t n;      /* floats in the transposed matrix. The other parts size themselves from it. */
    size_t depth;  /* of the product; 0 leaves the choice to it */
    size_t radius; /* of the stencil */
} Sizes;
extern Sizes sizes;

/* limits.c */
extern CurveChart roofline_chart;
void draw_roofline(void);
void compare_branches(void);
double arithmetic_floor_ms(double operations);

/* patterns.c */
void compare_patterns(void);
void climb_transposes(void);
void draw_banks(void);
void lower_occupancy(void);
void try_no_barrier(void);

/* products.c */
void climb_products(void);

/* neighbours.c */
void climb_stencils(void);
void climb_scans(void);
void try_no_halo(void);

#endif
