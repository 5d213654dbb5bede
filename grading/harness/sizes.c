#include "grading/harness/internal.h"

/* A check defines only some of these. The address of one that it leaves out is NULL. */
#pragma weak check_answer
#pragma weak check_answer_2d
#pragma weak choose_sizes

enum { MOST_SIZES = 256 };

static struct {
    bool is_2d;
    int width, height;
} sizes[MOST_SIZES];
static int count, tried;
bool at_largest_size;

static void add(bool is_2d, int width, int height)
{
    if (count == MOST_SIZES) die("a check may have at most %d sizes", MOST_SIZES);
    if (width < 0 || height < 0) die("check.c asks for a size below 0");
    if (is_2d ? !check_answer_2d : !check_answer)
        die("check.c must define %s", is_2d ? "check_answer_2d()" : "check_answer()");
    sizes[count].is_2d = is_2d;
    sizes[count].width = width;
    sizes[count++].height = height;
}

void add_size(int n)
{
    add(false, n, 1);
}

void add_size_2d(int width, int height)
{
    add(true, width, height);
}

/* Either side of a warp and of a block, then two sizes that cannot be known beforehand. */
static void add_usual_lengths(void)
{
    static const int fixed[] = {5, 1, 2, 31, 32, 33, 255, 256, 257, 1025};
    for (size_t i = 0; i < sizeof fixed / sizeof *fixed; i++) add_size(fixed[i]);
    add_size(random_int(2000, 5000));
    add_size((backend_is_simulator() ? 100000 : 1 << 24) + 2 * random_int(0, 1000) + 1);
}

/* Wide and tall, thin, and either side of a tile. A square alone would hide swapped sides. */
static void add_usual_shapes(void)
{
    static const int fixed[][2] = {{5, 3},   {1, 1},   {1, 7},   {7, 1},    {16, 16},
                                   {31, 33}, {33, 31}, {64, 32}, {1025, 3}, {3, 1025}};
    for (size_t i = 0; i < sizeof fixed / sizeof *fixed; i++) add_size_2d(fixed[i][0], fixed[i][1]);
    int width = random_int(35, 60);
    add_size_2d(width, random_int(65, 100));
    int side = backend_is_simulator() ? 256 : 4096;
    width = side + 65 + 2 * random_int(0, 30);
    add_size_2d(width, side + 1 + 2 * random_int(0, 30));
}

void add_usual_sizes(void)
{
    if (check_answer_2d)
        add_usual_shapes();
    else
        add_usual_lengths();
}

void list_sizes(void)
{
    if (choose_sizes)
        choose_sizes();
    else
        add_usual_sizes();
    if (count == 0) die("choose_sizes() adds no size, so every answer would pass");
}

bool has_next_size(void)
{
    return tried < count;
}

void check_next_size(void)
{
    int next = tried++, width = sizes[next].width, height = sizes[next].height;
    at_largest_size = tried == count;
    if (sizes[next].is_2d) {
        printf("trying width = %d, height = %d\n", width, height);
        check_answer_2d(width, height);
    } else {
        printf("trying n = %d\n", width);
        check_answer(width);
    }
}
