/* sort_npy: sorts NumPy files along their last axis, on the GPU if there is one. */
#include "ch05_overlap_sort/npy/host/signals.h"
#include "ch05_overlap_sort/npy/sorting.h"
#include "common/errors.h"
#include "common/lab/backend.h"
#include "common/lab/program.h"

#include <stdlib.h>
#include <string.h>

static const char *keys_path, *values_path, *out_keys_path, *out_values_path;
static NpyArray keys, values;
static Pool pool;
static Request request = {.keys = &keys, .pool = &pool};

static void read_command_line(int argc, char **argv)
{
    static const Option options[] = {
        {"keys", "bool, integers, floats, datetime64 or timedelta64", .text = &keys_path},
        {"values", "any dtype: a value, or a row, for each key", .text = &values_path},
        {"out-keys", "where the sorted keys go", .text = &out_keys_path},
        {"out-values", "where the values go, in the keys' new order", .text = &out_values_path},
        {"device-limit", "the most bytes of device memory to use", .number = &request.device_limit},
        {0},
    };
    bool check = program_read_options(
        argc, argv,
        "Sorts a .npy file stably; a matrix row by row. Without --values, --out-values\n"
        "gets the int64 indices of numpy.argsort(keys, kind=\"stable\").",
        options, NULL);
    request.on_host = !check && !backend_has_gpu();
    if (request.on_host)
        puts("Back end: the host's cores, with no GPU. Add --check for the simulator.");
    else
        backend_start(argv, check);

    if (!keys_path) die("--keys is missing. See --help.");
    if (values_path && !out_values_path) die("--values needs --out-values. See --help.");
    if (!out_keys_path && !out_values_path) die("give --out-keys or --out-values. See --help.");
    request.wants_keys = out_keys_path != NULL;
}

static void require_values_for_each_key(void)
{
    size_t dimensions = keys.header.dimensions;
    if (values.header.dimensions >= dimensions &&
        memcmp(values.header.shape, keys.header.shape, dimensions * sizeof(size_t)) == 0)
        return;
    char keys_shape[NPY_SHAPE_TEXT], values_shape[NPY_SHAPE_TEXT];
    die("the shapes differ: %s is %s, and %s is %s. The values' shape must start with the keys'",
        keys_path, npy_shape_text(&keys.header, keys_shape), values_path,
        npy_shape_text(&values.header, values_shape));
}

static void open_inputs(void)
{
    npy_open(&keys, keys_path);
    request.key_type = key_type_of(&keys);
    if (keys.header.dimensions == 0) die("%s: its shape is (), with no axis to sort", keys_path);
    if (values_path) {
        npy_open(&values, values_path);
        require_values_for_each_key();
        request.values = &values;
    } else if (out_values_path) {
        values.header = keys.header;
        snprintf(values.header.dtype, sizeof values.header.dtype, "'<i8'");
        values.header.item_size = sizeof(int64_t);
        values.header.fortran_order = false;
        request.indices = &values;
    }
}

int main(int argc, char **argv)
{
    signals_stop_quietly();
    read_command_line(argc, argv);
    open_inputs();
    Output *out_keys = out_keys_path ? output_plan(out_keys_path) : NULL;
    Output *out_values = out_values_path ? output_plan(out_values_path) : NULL;
    require_room(&request);

    osort_pool_open(&pool, 0);
    npy_read(&keys, &pool);
    if (values_path) npy_read(&values, &pool);
    sort_arrays(&request);
    osort_pool_close(&pool);

    outputs_begin();
    if (out_keys) npy_write(&keys, out_keys);
    if (out_values) npy_write(&values, out_values);
    outputs_commit();
    free(values.data);
    free(keys.data);
    return 0;
}
