/* Reads and writes .npy files. An input may be a pipe. */
#include "ch05_overlap_sort/npy/file.h"

#include "ch05_overlap_sort/npy/host/moves.h"
#include "common/errors.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

size_t npy_bytes(const NpyArray *array)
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
    if (present < npy_bytes(array))
        die("%s: it is truncated: its header promises %zu bytes of data, but %zu follow",
            array->path, npy_bytes(array), present);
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
    if (!order_matters(&array->header)) array->header.fortran_order = false;

    struct stat status;
    if (fstat(fileno(array->file), &status) == 0 && S_ISREG(status.st_mode))
        require_data(array, (size_t)status.st_size - length);
}

/* Huge pages, as NumPy asks for too, make the first touch of a large array several times faster. */
void *large_array(size_t bytes)
{
    size_t whole_pages = round_up(bytes + 1, HUGE_PAGE);
    void *memory = aligned_alloc(HUGE_PAGE, whole_pages);
    if (!memory) die("out of memory for an array of %zu bytes", bytes);
    madvise(memory, whole_pages, MADV_HUGEPAGE);
    return memory;
}

void npy_read(NpyArray *array, Pool *pool)
{
    NpyHeader *header = &array->header;
    array->data = large_array(npy_bytes(array));
    require_data(array, read_up_to(array, array->data, npy_bytes(array)));
    fclose(array->file);
    if (!header->fortran_order) return;

    Items items = {large_array(npy_bytes(array)), array->data, header->item_size, header->count};
    to_c_order(pool, items, header->shape, header->dimensions);
    free(array->data);
    array->data = items.to;
    header->fortran_order = false;
}

void npy_write(const NpyArray *array, Output *output)
{
    char bytes[NPY_MOST_HEADER];
    output_write(output, bytes, npy_format_header(&array->header, bytes));
    output_write(output, array->data, npy_bytes(array));
}
