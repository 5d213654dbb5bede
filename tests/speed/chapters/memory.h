/* The kernels whose limit is the speed of device memory. */
#ifndef TESTS_SPEED_MEMORY_H
#define TESTS_SPEED_MEMORY_H

void time_vec_add(void);
void time_sums(void);

#endif
