#include "grading/harness/exercise.h"
#include "grading/harness/methods.h"
#include "grading/harness/sizes.h"
#include "grading/harness/stages.h"

void upload_rows(const int *const *rows, int row_count, int width, int *matrix);

enum { MOST_ROWS = 5000, MOST_GAP = 20 };

/* Large enough that batches of a fixed number of rows, or of bytes, come to more than 4. */
void choose_sizes(void)
{
    add_usual_sizes();
    if (backend_is_simulator()) add_size(1200000);
}

/* The rows are in no order, with gaps of any size between them. */
static void scatter_rows(const int **rows, int row_count, int width)
{
    int room = width + MOST_GAP, total = row_count * room;
    const int *memory = randomize(host_ints(total), total, -1000, 1000);
    for (int r = 0; r < row_count; r++) {
        int other = random_int(0, r);
        rows[r] = rows[other];
        rows[other] = memory + (size_t)r * room + random_int(0, MOST_GAP);
    }
}

void check_answer(int n)
{
    int row_count = n < MOST_ROWS ? n : random_int(MOST_ROWS / 2, MOST_ROWS);
    int width = n / row_count + 2, total = row_count * width;
    static const int *rows[MOST_ROWS];
    scatter_rows(rows, row_count, width);
    int *want = host_ints(total), *matrix = device_ints(total);
    for (int r = 0; r < row_count; r++)
        memcpy(want + (size_t)r * width, rows[r], width * sizeof(int));

    start_call();
    upload_rows(rows, row_count, width, matrix);
    end_call();
    expect_ints_2d("matrix", to_host(matrix, total), want, width, row_count);

    begin_stage("few copies");
    const char *why = "The result is right, but it takes too many copies.";
    expect_that(amount_of(UPLOADS) <= 4, "%s\nUploads: %lld. The limit is 4.", why,
                amount_of(UPLOADS));
    expect_at_most(COPIES_ON_DEVICE, 4, why);
    expect_at_most(LAUNCHES, 4, "The result is right, but a launch costs as much as a small copy.");
    expect_host_memory_freed();
}
