/* Times chapters 1 to 4 beside their peers, in one run. docs/chapter-speed.md has the method. */
#include "tests/speed/chapters/speed.h"

#include "common/errors.h"
#include "common/lab/program.h"
#include "common/lab/repeats.h"
#include "common/lab/verify.h"

#include <stdio.h>

double speed_of(void (*work)(void *), void *argument, size_t bytes)
{
    work(argument);
    return gb_per_second(bytes, median_event_ms(work, argument, REPEATS));
}

const char *verdict(bool met)
{
    return met ? "met" : "MISSED";
}

bool card_has_room(size_t bytes)
{
    size_t available, total;
    CUDA_CHECK(cudaMemGetInfo(&available, &total));
    bool fits = bytes + (64 << 20) <= available;
    if (!fits) printf("  skipped a size that needs %zu MiB\n", bytes >> 20);
    return fits;
}

static const Part PARTS[] = {
    {"add", "chapter 1, in GB/s. Target: 90% of the card's copy", time_vec_add, false},
    {"link", "chapter 2, in GB/s. Target: 97% of the best other way", time_link, false},
    {"sum", "chapter 3, in GB/s. Target: 97% of CUB, and ahead of Thrust", time_sums, false},
    {"overlap", "chapter 4, in ms. Target: together for half a job or more", time_overlaps, false},
    {0},
};

int main(int argc, char **argv)
{
    program_start(argc, argv, "Times chapters 1 to 4.", (const Option[]){{0}}, PARTS);
    program_run_parts();
    return verify_exit_status();
}
