/* No input may crash the parser, and a header that it accepts must survive being written again.
 * `make fuzz-npy` runs this under libFuzzer; test_header.c gives it seeded mutations. */
#include "tests/ch05/fuzz_header.h"

#include "ch05_overlap_sort/npy/header.h"

#include <stdlib.h>
#include <string.h>

enum { DICTIONARY_AT = 10 };

char *wrap_dictionary(const void *dictionary, size_t length, size_t *size)
{
    *size = DICTIONARY_AT + length;
    char *bytes = malloc(*size);
    if (!bytes) abort();
    const char prefix[DICTIONARY_AT] = {'\x93', 'N', 'U', 'M',          'P',
                                        'Y',    1,   0,   (char)length, (char)(length >> 8)};
    memcpy(bytes, prefix, sizeof prefix);
    memcpy(bytes + DICTIONARY_AT, dictionary, length);
    return bytes;
}

static void try_header(const char *bytes, size_t size)
{
    static NpyHeader first, second;
    static char written[NPY_MOST_HEADER];
    if (npy_parse_header(bytes, size, &first)) return;

    size_t length = npy_format_header(&first, written);
    if (length % 64 != 0 || npy_parse_header(written, length, &second)) abort();
    if (strcmp(first.dtype, second.dtype) != 0 || first.item_size != second.item_size ||
        first.fortran_order != second.fortran_order || first.dimensions != second.dimensions ||
        memcmp(first.shape, second.shape, first.dimensions * sizeof *first.shape) != 0)
        abort();
    if (first.item_size == 0 || first.count > SIZE_MAX / first.item_size) abort();
}

/* Each input is tried as a file, and as a dictionary, which gets a fuzzer past the length field. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_header((const char *)data, size);
    size_t wrapped_size;
    char *wrapped = wrap_dictionary(data, size, &wrapped_size);
    try_header(wrapped, wrapped_size);
    free(wrapped);
    return 0;
}
