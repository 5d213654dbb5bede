/* One task for each range. */
#include "ch05_overlap_sort/npy/host/share.h"

typedef struct {
    void (*work)(void *argument, Range range);
    void *argument;
    size_t count, step;
} Loop;

static void do_range(void *argument, size_t i)
{
    const Loop *loop = argument;
    loop->work(loop->argument, (Range){i * loop->step, smaller((i + 1) * loop->step, loop->count)});
}

void share_out(Pool *pool, void (*work)(void *argument, Range range), void *argument, size_t count,
               size_t step)
{
    Loop loop = {work, argument, count, step};
    Tasks tasks = {.function = do_range, .argument = &loop, .count = divide_up(count, step)};
    osort_pool_add(pool, &tasks);
    osort_pool_finish(pool, &tasks);
}
