/* The parts that go wrong on purpose. */
#ifndef TOOLBOX_MISTAKES_H
#define TOOLBOX_MISTAKES_H

void try_bad_squares(void);
void try_bad_variance(void);
void try_bad_scatter(void);
void try_bad_pairs(void);

#endif
