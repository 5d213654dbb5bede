/* The floor that the link sets: the time for a sort's copies with no sort between them. */
#ifndef CH05_FLOOR_H
#define CH05_FLOOR_H

#include <stdbool.h>
#include <stddef.h>

/* Pinned memory that goes up to the device, and where as many bytes come back to. */
typedef struct {
    const void *from;
    void *to;
    size_t bytes;
} RoundTrip;

typedef struct Floor Floor;

/* An array that is sorted as a `whole` cannot start down until it is all up. Chunks or rows can, so
 * their floor is both directions busy from start to end. */
Floor *floor_create(RoundTrip keys, RoundTrip values, bool whole);
void floor_destroy(Floor *floor);

/* Queues a Floor's copies. It suits median_host_ms(). */
void floor_copy(void *argument);

#endif
