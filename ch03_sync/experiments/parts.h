/* The parts of chapter 3 that main.c keeps in other files. */
#ifndef CH03_PARTS_H
#define CH03_PARTS_H

/* primer.c */
void compare_with_pthreads(void);

/* mistakes.c */
void try_no_barrier(void);
void try_divergent_barrier(void);
void try_lockstep(void);
void try_grid_barrier(void);
void try_volatile(void);

#endif
