/* Every comparison that a lesson draws from a GPU's times must come out the same way for a reader
 * who has none. So these run each program on the simulator, at its default size, and read the
 * modelled times from what it prints. The margins are well inside what an H200 shows. */
#include "tests/lessons/lesson.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *output, *section;

/* Standard error is kept apart, as on a slow machine it has notes of progress among the figures. */
static void run(const char *command)
{
    Outcome outcome =
        shell("CUSIM_STRICT=1 $PROGRAMS/%s 2>\"$SCRATCH/e\" || ! cat \"$SCRATCH/e\"", command);
    expect_clean(outcome);
    section = output = outcome.output;
}

static const char *after(const char *text, const char *label)
{
    const char *found = strstr(text, label);
    ck_assert_msg(found != NULL, "no \"%s\" in:\n%.3000s", label, text);
    return found + strlen(label);
}

/* Makes figure() look only at what follows `heading`. */
static void from(const char *heading)
{
    section = after(output, heading);
}

/* The first, second or later number after `label`. */
static double figure(const char *label, int which)
{
    char *next = (char *)after(section, label);
    double number = 0;
    while (which-- > 0) {
        while (*next && !isdigit((unsigned char)*next)) next++;
        ck_assert_msg(*next, "too few numbers after \"%s\"", label);
        number = strtod(next, &next);
    }
    return number;
}

/* A row of a bar chart has a time, and then a speed, which has more digits. */
static double speed(const char *label)
{
    return figure(label, 2);
}

#define expect_above(large, factor, small)                                                         \
    ck_assert_msg((large) > (factor) * (small), "%s is %g, not above %g x %s, which is %g",        \
                  #large, (double)(large), (double)(factor), #small, (double)(small))

#define expect_alike(a, b, factor)                                                                 \
    ck_assert_msg(fmax(a, b) < (factor)*fmin(a, b), "%s is %g, but %s is %g", #a, a, #b, b)

START_TEST(chapter_1_block_sizes)
{
    run("ch01_grid_block_thread/run");
    expect_above(speed("plain, 32 threads"), 1.7, speed("plain, 16 threads"));
    expect_above(speed("plain, 64 threads"), 1.7, speed("plain, 32 threads"));
    expect_above(speed("plain, 128 threads"), 1.5, speed("plain, 64 threads"));
    expect_above(speed("plain, 256 threads"), 1, speed("plain, 128 threads"));
    expect_alike(speed("plain, 256 threads"), speed("plain, 1024 threads"), 1.3);
    expect_above(speed("own copy"), 1.05, speed("plain, 256 threads"));
    expect_above(speed("wide, 256 threads"), 1.1, speed("plain, 256 threads"));
    expect_alike(speed("wide, 256 threads"), speed("own copy"), 1.15);

    run("ch01_grid_block_thread/run sweep --n 1000");
    expect_alike(speed("plain, 16 threads"), speed("wide, 256 threads"), 1.5);
}
END_TEST

START_TEST(chapter_2_main)
{
    run("ch02_memcpy/main");
    expect_above(figure("ordinary", 1), 3, figure("pinned", 1));
    expect_above(figure("ordinary", 3), 3, figure("pinned", 3));
    expect_above(figure("pinned", 1), 10, figure("pinned", 2));
}
END_TEST

static void compare_copies(void)
{
    from("== bandwidth");
    expect_above(figure(" 4M", 1), 20, figure(" 4K", 1));
    expect_above(figure(" 4M", 1), 3, figure(" 4M", 3));
    expect_above(figure(" 4M", 2), 3, figure(" 4M", 4));
    expect_above(figure("within the device", 1), 10, figure(" 4M", 1));

    from("== pieces");
    expect_above(speed("4M bytes up"), 2, speed("128K bytes up"));
    expect_above(speed("128K bytes up"), 10, speed("4K bytes up"));

    from("== waits");
    expect_above(figure("cudaMemcpy       from pinned", 3), 1, 90);
    expect_above(50, 1, figure("cudaMemcpy       from device", 3));
    expect_above(10, 1, figure("cudaMemcpyAsync  from pinned", 3));
    expect_above(figure("cudaMemcpyAsync  from ordinary", 3), 1, 90);
}

enum { CPU = 1, EVERY_STEP, ONCE, ONCE_PINNED }; /* the columns of `resident` */

START_TEST(chapter_2_memories)
{
    run("ch02_memcpy/run");
    expect_above(figure("the same bytes", 1), 1, figure("no waiting", 1));
    expect_above(figure("two events", 1), 1, figure("the same bytes", 1));
    expect_above(figure("after a wait", 1), 1, figure("two events", 1));

    from("== costs");
    expect_above(figure("cudaMallocHost", 1), 2, figure("cudaMemcpy", 1));
    expect_above(figure("cudaHostRegister", 1), 2, figure("cudaMemcpy", 1));
    compare_copies();

    from("== resident");
    expect_above(figure(" 1 step", ONCE), 1, figure(" 1 step", CPU));
    expect_above(figure("16 steps", EVERY_STEP), 1, figure("16 steps", CPU));
    expect_above(figure("16 steps", CPU), 3, figure("16 steps", ONCE));
    expect_alike(figure("16 steps", ONCE), figure(" 1 step", ONCE), 1.5);
    expect_above(figure("16 steps", ONCE), 2, figure("16 steps", ONCE_PINNED));

    from("== kinds");
    expect_above(speed("  device"), 10, speed("across the link"));
    expect_above(speed("across the link"), 2, speed("first use"));
    expect_alike(speed("second use"), speed("  device"), 1.5);

    from("== chip");
    expect_above(speed("own copy"), 1.15, speed("5 neighbours"));

    run("ch02_memcpy/run resident --n 1000");
    expect_above(figure("16 steps", ONCE_PINNED), 1, figure("16 steps", CPU));
}
END_TEST

START_TEST(chapter_3_sums)
{
    run("ch03_sync/main");
    expect_above(figure("each thread", 1), 30, figure("each block", 1));

    run("ch03_sync/run");
    expect_above(figure("a lock and fences", 1), 30, figure("atomicAdd", 1));
    from("== ladder");
    expect_above(speed("2 tree"), 30, speed("1 atomicAdd"));
    expect_above(speed("3 __syncwarp"), 1.05, speed("2 tree"));
    expect_above(speed("4 shuffles"), 1.05, speed("3 __syncwarp"));
    expect_above(speed("wide loads"), 1.3, speed("4 shuffles"));
    expect_above(speed("own copy"), 1.5, speed("4 shuffles"));
    expect_alike(speed("wide loads"), speed("groups: a block"), 1.1);
    expect_alike(speed("wide loads"), speed("groups: the grid"), 1.5);
    from("== histogram");
    expect_above(speed("in shared memory"), 30, speed("in global memory"));

    run("ch03_sync/run ladder --n 1000");
    expect_alike(figure("1 atomicAdd", 1), figure("wide loads", 1), 2);
}
END_TEST

static double pipeline_ms(const char *command)
{
    run(command);
    return figure(" buffers:", 1);
}

START_TEST(chapter_4_overlaps)
{
    run("ch04_streams/main");
    expect_above(figure("chunk 1", 1), 1, figure("chunk 0", 2));
    expect_above(figure("chunk 3", 1), 1, figure("chunk 2", 2));

    run("ch04_streams/run");
    const char *const pairs[] = {"kernel with host", "kernel with kernel", "kernel with copy",
                                 "host with copy", "copy with copy"};
    for (int i = 0; i < COUNT(pairs); i++)
        expect_above(figure(pairs[i], 2), 1.4, figure(pairs[i], 1));
    expect_above(figure("is done\n", 1), 3, figure("modelled.\n    ", 1));

    from("== timers");
    expect_alike(figure("one stream", 2), figure("two streams", 2), 1.2);
    expect_above(figure("one stream", 3), 1.6, figure("two streams", 3));

    from("== graph");
    expect_above(figure("a launch for each", 2), 1.5, figure("that graph again", 2));
    expect_above(figure("and launch it", 2), 1, figure("a launch for each", 2));
    expect_alike(figure("a launch for each", 1), figure("a launch for each", 2), 1.1);

    from("== pipeline");
    double two_buffers = figure("2 buffers:", 1);
    expect_above(figure("2 buffers:", 2), 1.4, two_buffers);
    double three_buffers = pipeline_ms("ch04_streams/run pipeline --buffers 3");
    double many_chunks = pipeline_ms("ch04_streams/run pipeline --buffers 3 --chunks 1024");
    expect_above(two_buffers, 1.05, three_buffers);
    expect_above(many_chunks, 2, three_buffers);
}
END_TEST

enum { MS = 1, FLOOR = 4, HIDDEN, HOST_HELD }; /* the columns of the ladder's table */

START_TEST(chapter_5_ladder)
{
    run("ch05_overlap_sort/main");
    expect_above(figure("serial", 1), 1.5, figure("overlapped", 1));

    run("ch05_overlap_sort/run");
    from("One sorted array");
    expect_above(figure("ordinary memory", MS), 3, figure("serial, pinned", MS));
    expect_above(figure("serial, pinned", MS), 1.15, figure("keys first", MS));
    expect_above(figure("keys first", MS), 1, figure("keys first", FLOOR));
    expect_above(figure("after chunk", MS), 1.05, figure("several streams", MS));
    expect_above(figure("queued first", MS), 0.95, figure("several streams", MS));
    expect_above(figure("several streams", MS), 1.3, figure("an arena", MS));
    expect_above(figure("an arena", MS), 1, figure("an arena", FLOOR));
    expect_above(figure("keys first", FLOOR), 1, figure("an arena", FLOOR));

    expect_above(1, 1, figure("serial, pinned", HIDDEN));
    expect_above(10, 1, figure("several streams", HIDDEN));
    expect_above(figure("queued first", HIDDEN), 1, 50);
    expect_above(figure("an arena", HIDDEN), 1, 50);
    expect_above(figure("keys first", HIDDEN), 1, 50);
    expect_above(figure("queued first", HOST_HELD), 1, 80);
    expect_above(figure("queued first", HOST_HELD), 1.4, figure("an arena", HOST_HELD));

    run("ch05_overlap_sort/run chunks");
    expect_above(figure("\n     1 ", 2), 1.2, figure("\n     4 ", 2));
    expect_above(figure("\n    32 ", 2), 1.2, figure("\n     4 ", 2));
    expect_above(figure("\n    32 ", 2), 1.1, figure("\n    32 ", 3)); /* a graph helps, */
    expect_above(figure("\n    32 ", 3), 1.5, figure("\n     4 ", 2)); /* but is no rescue */
}
END_TEST

START_TEST(toolbox_costs)
{
    run("ch05_overlap_sort/toolbox/run");
    expect_above(figure("element by element", 1), 30, figure("in one copy", 1));
    expect_above(figure("Thrust allocates", 1), 1.2, figure("with our scratch", 1));
    from("y = 2 * x + y");
    expect_above(speed("thrust::transform"), 1.02, speed("a plain kernel"));

    from("== crossover");
    enum { SORT = 1, SORT_AND_COPIES, SUM, SUM_AND_COPY };
    expect_above(1, 1, figure(" 256 ", SORT));
    expect_above(figure(" 16K ", SORT_AND_COPIES), 1, 1);
    expect_above(1, 1, figure(" 4K ", SUM));
    expect_above(figure(" 256K ", SUM), 1, 1);
    expect_above(1, 1, figure(" 16K ", SUM_AND_COPY));
    expect_above(figure(" 256K ", SUM), 3, figure(" 256K ", SUM_AND_COPY));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, chapter_1_block_sizes);
    tcase_add_test(tests, chapter_2_main);
    tcase_add_test(tests, chapter_2_memories);
    tcase_add_test(tests, chapter_3_sums);
    tcase_add_test(tests, chapter_4_overlaps);
    tcase_add_test(tests, chapter_5_ladder);
    tcase_add_test(tests, toolbox_costs);
}
