#include "cusim/runtime/kernel/scheduler.h"

#include "cusim/runtime/base/card.h"

Scheduler scheduler;

size_t most_resident_blocks(const Launch *launch)
{
    return (size_t)card()->multiProcessorCount *
           blocks_per_sm(dim3_volume(launch->block),
                         launch->static_shared_bytes + launch->shared_bytes);
}
