/* The benchmark of chapters 1 to 4. It fails on a wrong result, and only reports a missed target.
 */
#ifndef TESTS_SPEED_SPEED_H
#define TESTS_SPEED_SPEED_H

#include <stdbool.h>
#include <stddef.h>

enum { REPEATS = 31 };

/* main.c: the median speed of `work`, which moves `bytes`, after a run to warm up. */
double speed_of(void (*work)(void *), void *argument, size_t bytes);
const char *verdict(bool met);

/* main.c: false, with a line that says so, if the card lacks the room. */
bool card_has_room(size_t bytes);

/* memory.c */
void time_vec_add(void);
void time_sums(void);

/* link.c */
void time_link(void);
void time_overlaps(void);

#endif
