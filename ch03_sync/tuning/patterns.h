/* The parts whose kernels do little but move memory, so that the card's own copy is their floor. */
#ifndef CH03_TUNING_PATTERNS_H
#define CH03_TUNING_PATTERNS_H

void compare_patterns(void);
void climb_transposes(void);
void draw_banks(void);
void lower_occupancy(void);
void try_no_barrier(void);

#endif
