/* A flag is an address at which threads have published what they released (fence_order.h). */
#ifndef CUSIM_CHECKS_FLAGS_H
#define CUSIM_CHECKS_FLAGS_H

#include "cusim/runtime/checks/thread_clock.h"

typedef struct {
    const void *address;
    ThreadClock *published;
    uint64_t key; /* in clocks, for the updates of the flag itself, which come after their fences */
} Flag;

/* All zeros is an empty one. */
typedef struct {
    void *tree; /* of <search.h> */
} Flags;

/* NULL if there is none. */
Flag *flags_find(const Flags *flags, const void *address);
Flag *flags_add(Flags *flags, const void *address, uint64_t key);
void flags_clear(Flags *flags);

#endif
