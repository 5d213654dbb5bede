/* sort_npy: sorts NumPy files with the library, along their last axis. */
#include "ch05_overlap_sort/lib/overlap_sort.h"
#include "ch05_overlap_sort/npy/file.h"
#include "common/errors.h"
#include "common/lab/buffers.h"
#include "common/lab/program.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const char *keys_path, *values_path, *out_keys_path, *out_values_path;
static size_t device_limit;
static NpyArray keys, values;

static void read_command_line(int argc, char **argv)
{
    static const Option options[] = {
        {"keys", "int32, int64, uint32, uint64, float32 or float64", .text = &keys_path},
        {"values", "any dtype, in the keys' shape (default: indices)", .text = &values_path},
        {"out-keys", "where the sorted keys go", .text = &out_keys_path},
        {"out-values", "where the values go, in the keys' new order", .text = &out_values_path},
        {"device-limit", "the most bytes of device memory to use", .number = &device_limit},
        {0},
    };
    program_start(argc, argv,
                  "Sorts a .npy file stably; a matrix row by row. Without --values, --out-values\n"
                  "gets the int64 indices of numpy.argsort(keys, kind=\"stable\").",
                  options, NULL);
    if (!keys_path) die("--keys is missing. See --help.");
    if (values_path && !out_values_path) die("--values needs --out-values. See --help.");
    if (!out_keys_path && !out_values_path) die("give --out-keys or --out-values. See --help.");
}

static enum overlap_sort_key_type key_type(void)
{
    /* In the order of the enum. */
    static const char *const names[] = {"u4", "i4", "f4", "u8", "i8", "f8"};
    const char *dtype = keys.header.dtype;
    const char *name = dtype + strspn(dtype, "'\"<=|");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strncmp(name, names[i], 2) == 0 && strchr("'\"", name[2]))
            return (enum overlap_sort_key_type)i;
    die("%s: unsupported dtype %.60s%s. Keys must be int32, int64, uint32, uint64, float32 or "
        "float64",
        keys_path, dtype, *name == '>' ? ", which is big-endian" : "");
}

static void require_same_shape(void)
{
    char keys_shape[NPY_SHAPE_TEXT], values_shape[NPY_SHAPE_TEXT];
    npy_shape_text(&keys.header, keys_shape);
    npy_shape_text(&values.header, values_shape);
    if (strcmp(keys_shape, values_shape) != 0)
        die("the shapes differ: %s is %s, and %s is %s", keys_path, keys_shape, values_path,
            values_shape);
}

/* Sorting each key's place in its row along with it gives argsort. */
static void make_indices(size_t rows, size_t row_length)
{
    values.header = keys.header;
    snprintf(values.header.dtype, sizeof values.header.dtype, "'<i8'");
    values.header.item_size = sizeof(int64_t);
    npy_allocate(&values);
    int64_t *index = values.data;
    for (size_t row = 0; row < rows; row++)
        for (size_t place = 0; place < row_length; place++) *index++ = (int64_t)place;
}

static void sort_in_place(enum overlap_sort_key_type type, size_t rows, size_t row_length)
{
    struct overlap_sort_arrays arrays = {
        type, keys.data, keys.data, values.header.item_size, values.data, values.data};
    struct overlap_sorter *sorter;
    int error = overlap_sorter_create(&sorter, &(struct overlap_sort_options){device_limit, 0});
    if (!error) error = overlap_sort_rows(sorter, &arrays, rows, row_length);
    overlap_sorter_destroy(sorter);
    if (error) die("cannot sort %s: %s", keys_path, overlap_sort_error_string(error));
}

int main(int argc, char **argv)
{
    read_command_line(argc, argv);
    npy_open(&keys, keys_path);
    enum overlap_sort_key_type type = key_type();
    if (keys.header.dimensions == 0) die("%s: its shape is (), with no axis to sort", keys_path);
    if (values_path) {
        npy_open(&values, values_path);
        require_same_shape();
    }
    Output *out_keys = out_keys_path ? output_begin(out_keys_path) : NULL;
    Output *out_values = out_values_path ? output_begin(out_values_path) : NULL;

    size_t row_length = keys.header.shape[keys.header.dimensions - 1];
    size_t rows = row_length ? keys.header.count / row_length : 0;
    size_t value_size = out_values && !values_path ? sizeof(int64_t) : values.header.item_size;
    require_memory(keys.header.count * (keys.header.item_size + value_size), 0);
    npy_read(&keys);
    if (values_path)
        npy_read(&values);
    else if (out_values)
        make_indices(rows, row_length);

    sort_in_place(type, rows, row_length);
    if (out_keys) npy_write(&keys, out_keys);
    if (out_values) npy_write(&values, out_values);
    outputs_commit();
    free(values.data);
    free(keys.data);
    return 0;
}
