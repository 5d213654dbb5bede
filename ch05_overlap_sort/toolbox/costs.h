/* The parts about what Thrust costs. */
#ifndef TOOLBOX_COSTS_H
#define TOOLBOX_COSTS_H

void read_elements(void);
void lend_scratch(void);
void race_a_kernel(void);

#endif
