/* Thrust's stable sort, on one core of the host. */
#ifndef CH05_NPY_RADIX_H
#define CH05_NPY_RADIX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Sorts the keys, and the values with them. Returns false if memory ran out. */
bool radix_sort(uint32_t *keys, uint32_t *values, size_t count);

#ifdef __cplusplus
}
#endif

#endif
