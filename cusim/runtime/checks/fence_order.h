/* The happens-before order that fences make. It takes four steps:
 *
 *     writer:  data = 42;  __threadfence();  atomicExch(&flag, 1);
 *                          1. release        2. publish
 *     reader:  while (atomicAdd(&flag, 0) == 0) {}  __threadfence();  use(data);
 *                     3. observe                    4. acquire
 *
 * Each step hands on a vector clock of the accesses that happen before it. Threads that meet at a
 * barrier pool their clocks, so one may take a step for the others. A step of block scope reaches
 * only the threads of the same block. */
#ifndef CUSIM_CHECKS_FENCE_ORDER_H
#define CUSIM_CHECKS_FENCE_ORDER_H

#include "cusim/runtime/checks/flags.h"

#include <cusim/calls.h>

/* One block's clocks. All zeros is a block that has taken none of the steps. */
typedef struct {
    struct ThreadFences *threads;
    Flags flags;   /* what has been published within the block */
    bool has_news; /* some thread knows what others may not */
} BlockFences;

void fence_order_resume(BlockFences *block);
void fence_order_end_block(void);
void fence_order_end_launch(void);

/* Steps 1 and 4: every fence is both. */
void fence_order_fence(CusimScope scope);

/* Whether the running thread has anything to publish: it has fenced, or met a thread that has. */
bool has_released(CusimScope scope);

/* Steps 2 and 3. `shared` says that the flag is in shared memory, of which each block has its own.
 */
void fence_order_publish(const void *flag, CusimScope scope, bool shared);
void fence_order_observe(const void *flag, CusimScope scope);

/* Steps 3 and 4 at once. */
void fence_order_acquire(const void *flag, CusimScope scope);

/* For a barrier, before barrier_order.h hears of it. */
void fence_order_pool_warp(unsigned warp, unsigned lanes);
void fence_order_pool_block(void);

/* Whether fences put an earlier access before the running thread's next. If that next one is
 * volatile or atomic, it goes past the caches that step 4 is there to refresh, so step 3 will do.
 * `flag` is the address of the earlier access if that was an atomic or a flag store, else NULL. */
bool fences_order(Record earlier, const void *flag, bool next_is_plain);

#endif
