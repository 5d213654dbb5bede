/* What the checks of a transpose have in common. Each adds its own limits on the counts. */
#ifndef GRADING_HARNESS_TRANSPOSES_H
#define GRADING_HARNESS_TRANSPOSES_H

typedef void Transpose(const float *in, float *out, int width, int height);

/* Thin matrices and the usual sizes, and last the one at which the counts are judged. */
void add_transpose_sizes(int counted_width, int counted_height);

/* Makes a counted call, and checks its result. */
void check_transpose(Transpose *transpose, int width, int height);

#endif
