#include "grading/harness/exercise.h"

void upload_rows(const int *const *rows, int row_count, int width, int *matrix);

enum { MOST_ROWS = 500 };

void check_answer(int n)
{
    int row_count = n < MOST_ROWS ? n : random_int(300, MOST_ROWS), width = n / row_count + 2;
    int total = row_count * width, *want = host_ints(total), *matrix = device_ints(total);
    const int *rows[MOST_ROWS];
    for (int r = 0; r < row_count; r++) {
        rows[r] = randomize(host_ints(width + random_int(0, 20)), width, -1000, 1000);
        memcpy(want + (size_t)r * width, rows[r], width * sizeof(int));
    }

    start_call();
    upload_rows(rows, row_count, width, matrix);
    end_call();
    expect_ints("matrix", to_host(matrix, total), want, total);
    expect_at_most(UPLOADS, 4, "The result is right, but it takes too many copies.");
}
