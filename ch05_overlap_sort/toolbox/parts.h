/* The parts of the toolbox that main.c keeps in other files. */
#ifndef TOOLBOX_PARTS_H
#define TOOLBOX_PARTS_H

#include <stddef.h>

/* What --n asks for. */
extern size_t array_length;

/* costs.c */
void read_elements(void);
void lend_scratch(void);
void race_a_kernel(void);

/* crossover.c */
void find_crossover(void);
void save_crossover(const char *svg_path);

/* mistakes.c */
void try_bad_squares(void);
void try_bad_variance(void);
void try_bad_scatter(void);
void try_bad_pairs(void);

#endif
