#include "speed.h"

#include "common/errors.h"
#include "common/lab/repeats.h"

enum { REPEATS = 31 };

double speed_of(void (*work)(void *), void *argument, size_t bytes)
{
    work(argument);
    return gb_per_second(bytes, median_event_ms(work, argument, REPEATS));
}

bool card_has_room(size_t bytes)
{
    size_t available, total;
    CUDA_CHECK(cudaMemGetInfo(&available, &total));
    bool fits = bytes + (64 << 20) <= available;
    if (!fits) printf("  skipped a size that needs %zu MiB\n", bytes >> 20);
    return fits;
}
