/* The parts that go wrong on purpose. */
#ifndef CH03_MISTAKES_H
#define CH03_MISTAKES_H

void try_no_barrier(void);
void try_divergent_barrier(void);
void try_lockstep(void);
void try_grid_barrier(void);
void try_volatile(void);

#endif
