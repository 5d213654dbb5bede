/* Reads and writes .npy files. An input may be a pipe. */
#include "ch05_overlap_sort/npy/file.h"

#include "common/errors.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum { HUGE_PAGE = 2 << 20 };

static size_t data_bytes(const NpyArray *array)
{
    return array->header.count * array->header.item_size;
}

static size_t read_up_to(const NpyArray *array, void *bytes, size_t size)
{
    size_t got = fread(bytes, 1, size, array->file);
    if (ferror(array->file)) die("cannot read %s: %s", array->path, strerror(errno));
    return got;
}

static void require_data(const NpyArray *array, size_t present)
{
    if (present < data_bytes(array))
        die("%s: it is truncated: its header promises %zu bytes of data, but %zu follow",
            array->path, data_bytes(array), present);
}

/* With only one dimension longer than 1, the two orders are the same bytes. */
static bool order_matters(const NpyHeader *header)
{
    size_t long_dimensions = 0;
    for (size_t i = 0; i < header->dimensions; i++) long_dimensions += header->shape[i] > 1;
    return long_dimensions > 1 && header->count > 0;
}

void npy_open(NpyArray *array, const char *path)
{
    array->path = path;
    array->file = fopen(path, "rb");
    if (!array->file) die("cannot read %s: %s", path, strerror(errno));

    char bytes[NPY_MOST_HEADER];
    size_t length = 0;
    size_t size = read_up_to(array, bytes, NPY_PREFIX);
    if (!npy_header_length(bytes, size, &length))
        size += read_up_to(array, bytes + size, length - size);
    const char *error = npy_parse_header(bytes, size, &array->header);
    if (error) die("%s: %s", path, error);
    if (array->header.fortran_order && order_matters(&array->header))
        die("%s: unsupported Fortran order. Save numpy.ascontiguousarray(array) instead", path);
    array->header.fortran_order = false;

    struct stat status;
    if (fstat(fileno(array->file), &status) == 0 && S_ISREG(status.st_mode))
        require_data(array, (size_t)status.st_size - length);
}

/* Huge pages, as NumPy asks for too, make the first touch of a large array several times faster. */
void npy_allocate(NpyArray *array)
{
    size_t bytes = (data_bytes(array) / HUGE_PAGE + 1) * HUGE_PAGE;
    array->data = aligned_alloc(HUGE_PAGE, bytes);
    if (!array->data) die("out of memory for an array of %zu bytes", data_bytes(array));
    madvise(array->data, bytes, MADV_HUGEPAGE);
}

void npy_read(NpyArray *array)
{
    npy_allocate(array);
    require_data(array, read_up_to(array, array->data, data_bytes(array)));
    fclose(array->file);
}

void npy_write(const NpyArray *array, Output *output)
{
    char bytes[NPY_MOST_HEADER];
    output_write(output, bytes, npy_format_header(&array->header, bytes));
    output_write(output, array->data, data_bytes(array));
}
