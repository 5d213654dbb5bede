/* Floats, with the same helpers as exercise.h has for ints. */
#ifndef GRADING_HARNESS_FLOATS_H
#define GRADING_HARNESS_FLOATS_H

#include "grading/harness/exercise.h"

float *randomize_floats(float *host, int n, float low, float high);
float *host_floats(int n);
float *pinned_floats(int n);
float *device_floats(int n);
float *floats_to_device(const float *host, int n);
float *floats_to_host(const float *device, int n); /* waits for the whole device first */

/* A sum's rounding depends on its order, so right answers differ. `tolerance` is relative to the
 * wanted value, or absolute where that is below 1. NaN and infinity match only themselves. */
void expect_float(const char *what, double got, double want, double tolerance);
void expect_floats(const char *what, const float *got, const float *want, int n, double tolerance);
void expect_floats_2d(const char *what, const float *got, const float *want, int width, int height,
                      double tolerance);

#endif
