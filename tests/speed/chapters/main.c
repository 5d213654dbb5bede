/* Times chapters 1 to 4 beside their peers, in one run. docs/chapter-speed.md has the method. */
#include "link.h"
#include "memory.h"

#include "common/lab/program.h"
#include "common/lab/verify.h"

static const Part PARTS[] = {
    {"add", "chapter 1, in GB/s", time_vec_add, false},
    {"link", "chapter 2, in GB/s", time_link, false},
    {"sum", "chapter 3, in GB/s", time_sums, false},
    {"overlap", "chapter 4, in ms", time_overlaps, false},
    {0},
};

int main(int argc, char **argv)
{
    program_start(argc, argv, "Times chapters 1 to 4.", (const Option[]){{0}}, PARTS);
    program_run_parts();
    return verify_exit_status();
}
