/* How the benchmark of chapters 1 to 4 times a job. */
#ifndef TESTS_SPEED_SPEED_H
#define TESTS_SPEED_SPEED_H

#include <stdbool.h>
#include <stddef.h>

/* The median speed of `work`, which moves `bytes`, after a run to warm up. */
double speed_of(void (*work)(void *), void *argument, size_t bytes);

/* False, with a line that says so, if the card lacks the room. */
bool card_has_room(size_t bytes);

#endif
