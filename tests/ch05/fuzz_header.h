/* The .npy header's fuzz target, under the name that libFuzzer calls. It aborts on a fault. */
#ifndef TESTS_CH05_FUZZ_HEADER_H
#define TESTS_CH05_FUZZ_HEADER_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Returns, from malloc, a version 1 header that holds `dictionary` and nothing more. */
char *wrap_dictionary(const void *dictionary, size_t length, size_t *size);

#endif
