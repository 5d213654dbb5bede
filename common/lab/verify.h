/* Checks a result against its reference. Each check is silent when all is well. Otherwise it prints
 * the first wrong element, returns false, and makes verify_exit_status() return 1. */
#ifndef COMMON_LAB_VERIFY_H
#define COMMON_LAB_VERIFY_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

bool verify(bool right, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool verify_ints(const char *what, const int *got, const int *want, size_t count);
bool verify_bytes(const char *what, const void *got, const void *want, size_t count);

/* `tolerance` is relative to the wanted value, or absolute where that is below 1. NaN fails. */
bool verify_number(const char *what, double got, double want, double tolerance);
bool verify_floats(const char *what, const float *got, const float *want, size_t count,
                   double tolerance);

/* What main() should return. */
int verify_exit_status(void);

#ifdef __cplusplus
}
#endif
#endif
