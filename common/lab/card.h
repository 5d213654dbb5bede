/* Facts about the card in use, for sizing grids and for judging times. */
#ifndef COMMON_LAB_CARD_H
#define COMMON_LAB_CARD_H

#include <cuda_runtime.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* cudaDeviceGetAttribute() for the current device. */
int card_attribute(enum cudaDeviceAttr attribute);

/* The time of a copy within device memory. It moves 2 * `bytes`: each is read, then written. That
 * rate is the yardstick for any kernel that does little but read and write. */
double card_copy_ms(size_t bytes);

/* How many runs to take the median of. One is enough on the simulator, whose times never vary. */
size_t card_repeats(void);

/* The time of `work(argument)` between two events: on a GPU, the median after a call to warm up.
 * The simulator needs just one call, so `work` must leave the same result however often it runs. */
double card_time_ms(void (*work)(void *), void *argument);

#ifdef __cplusplus
}
#endif
#endif
